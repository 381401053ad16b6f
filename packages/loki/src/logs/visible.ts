import { groupBy, visibleLines } from "@homelab/mcp-core";
import type { Entry } from "../client.js";

/** A private key and a password on a line of its own are known by the lines before them, so every filter lets those through. */
export const CONTEXT_PATTERNS = ["PRIVATE KEY", String.raw`(?:password|token).*:(?:\s|\x1b\[[\d;]*m)*$`];

/** The entries, oldest first, that may be shown or counted as matches. */
export function visible(entries: Entry[], search?: string): Entry[] {
  const lines = entries.map(({ text }, index) => ({ text, time: index }));
  const keys = new Map([...new Set(entries.map(({ labels }) => labels))].map((labels) => [labels, streamKey(labels)]));
  const streams = groupBy(lines, ({ time }) => keys.get((entries[time] as Entry).labels));
  // Another stream's line can come between two that belong together, and metadata can split one stream into many.
  const ofStreams = streams.size > 1 ? [...streams.values()].flatMap((own) => visibleLines(own)) : lines;
  const inOrder = ofStreams.sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  return visibleLines(inOrder, search).map(({ text, time = 0 }) => ({ ...(entries[time] as Entry), text }));
}

function streamKey(labels: Entry["labels"]): string {
  return JSON.stringify({ ...labels, detected_level: undefined });
}
