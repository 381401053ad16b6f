import { toolsFor } from "@homelab/mcp-core";
import type { OrbiClient } from "../client.js";

export const { readTool, changeTool }: ReturnType<typeof toolsFor<OrbiClient>> = toolsFor();

/** In seconds. A full list of devices can take the router a good part of this. */
export const SLOW_ROUTER = 60;
