export type Labels = Record<string, string>;

/** Stands for a secret while a caller's stages run. The letters of the usual mask would match words. */
export const HIDDEN = "\uE000";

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
