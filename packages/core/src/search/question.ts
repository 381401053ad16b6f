import { ASKING, COURTESY, DOING, PHRASES } from "./vocabulary.js";

export interface Question {
  /** In lower case, with phrases replaced. A name such as `local-lvm` is one word. */
  words: string[];
  /** Absent for bare keywords, which may mean either. */
  wants?: "read" | "plan";
}

export function readQuestion(text: string): Question {
  const plain = text.trim().toLowerCase().replaceAll("’", "'").replace(COURTESY, "");
  const words = withPhrases(plain).match(/[\p{L}\p{N}]+(?:[-_.][\p{L}\p{N}]+)*/gu) ?? [];
  const [first = ""] = words;
  if (ASKING.has(first)) return { words, wants: "read" };
  return { words, wants: DOING.has(first) ? "plan" : undefined };
}

/** Tools' own words pass through this too, so that both sides spell a phrase alike. */
export function withPhrases(text: string): string {
  return PHRASES.reduce((result, [phrase, word]) => result.replace(phrase, word), text);
}
