import type { Plugin } from "@homelab/mcp-core";

/** Every system. Where two know a name for one address, the earlier one's is used. */
export const plugins: Plugin[] = [];
