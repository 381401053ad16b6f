import { explain, type Outcome, waitUntil } from "@homelab/mcp-core";

/** The apps refresh what they report every few seconds. */
const SETTLING = 15_000;

export interface Sight {
  isDone: boolean;
  summary: string;
}

/** Watches a change that has been made. Trouble in watching it does not make it a refused one. */
export async function watch(title: string, undo: Outcome["undo"], look: () => Promise<Sight>): Promise<Outcome> {
  try {
    const { done, value } = await waitUntil(look, ({ isDone }) => isDone, SETTLING);
    return { summary: value.summary, failed: !done, undo };
  } catch (error) {
    return { summary: `The change to ${title} was accepted, but its effect is unknown: ${explain(error)}`, undo };
  }
}
