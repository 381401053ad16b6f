export type Labels = Record<string, string>;

export function escapeRegex(text: string): string {
  return text.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&");
}

/** LogQL's strings are Go's, which take every escape that JSON writes, except half of a surrogate pair. */
export function literal(text: string): string {
  return JSON.stringify(Buffer.from(text).toString());
}

/** Keeps the lines that match one of these patterns, in any case. */
export function lineFilter(patterns: string[]): string {
  return `|~ ${literal(`(?i)(?:${patterns.join("|")})`)}`;
}
