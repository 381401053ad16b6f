import { explain, waitUntil } from "@homelab/mcp-core";
import type { Alertmanager } from "../client.js";

const LIMIT = 10_000;

/** Waits for a silence to reach a state, and says what went wrong if it does not. The change stands either way. */
export async function troubleReaching(client: Alertmanager, id: string, state: string): Promise<string | undefined> {
  try {
    const isThere = ({ status }: { status: { state: string } }): boolean => status.state === state;
    const { done, value } = await waitUntil(() => client.silence(id), isThere, LIMIT);
    return done ? undefined : `it is ${value.status.state}, not ${state}; compare the two machines' clocks`;
  } catch (error) {
    return `it could not be read back: ${explain(error)}`;
  }
}
