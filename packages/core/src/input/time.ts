import parseDurationText from "parse-duration";
import * as z from "zod";

const DURATION =
  /^(?:\d+(?:\.\d+)? ?(?:ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?|mo|months?|y|years?),? ?){1,5}$/;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|utc|[+-]\d\d:?\d\d)?)?$/;

/** Milliseconds for "90s", "1h30m", "2 days" or "an hour". */
export function parseDuration(text: string): number | undefined {
  const spelled = text
    .trim()
    .toLowerCase()
    .replace(/^(?:an? )?(?=minute|hour|day|week|month|year)/, "1 ");
  return DURATION.test(spelled) ? (parseDurationText(spelled) ?? undefined) : undefined;
}

/** A moment as people and models write it. A bare duration lies in the past; a time without a zone is local. */
export function parseTime(text: string, now = Date.now()): Date | undefined {
  const date = new Date(millisecondsOf(text.trim().toLowerCase(), now));
  return Number.isNaN(date.getTime()) ? undefined : date;
}

function millisecondsOf(text: string, now: number): number {
  if (text === "now") return now;
  if (text === "today") return new Date(now).setHours(0, 0, 0, 0);
  if (text === "yesterday") return new Date(now).setHours(-24, 0, 0, 0);
  if (/^\d{9,10}(?:\.\d+)?$/.test(text)) return Number(text) * 1000;
  if (/^\d{12,13}$/.test(text)) return Number(text);
  const [, day, clock = "00:00", zone = ""] = ISO_TIME.exec(text) ?? [];
  if (day) {
    // Date.parse would turn 30 February into a day in March.
    const exists = new Date(day).getUTCDate() === Number(day.slice(8));
    return exists ? Date.parse(`${day}T${clock}${zone.replace(/z|utc/, "Z")}`) : NaN;
  }
  const ahead = /^(?:now ?\+ ?|\+|in )(.+)/.exec(text)?.[1];
  if (ahead) return now + (parseDuration(ahead) ?? NaN);
  return now - (parseDuration(text.replace(/^(?:now ?- ?|-|(?:the )?(?:last|past) )| ago$/g, "")) ?? NaN);
}

/** An argument that arrives as text and reaches the tool as a date. */
export function timeArgument(): z.ZodType<Date, string> {
  return parsedWith(parseTime, "is not a time; write 15m, 2h, now-1d, an ISO time or epoch seconds");
}

/** An argument that arrives as text and reaches the tool as milliseconds. */
export function durationArgument(): z.ZodType<number, string> {
  return parsedWith(parseDuration, "is not a duration; write 90s, 30m, 2h or 1d");
}

function parsedWith<T>(parse: (text: string) => T | undefined, complaint: string): z.ZodType<T, string> {
  return z.string().transform((text, context) => {
    const value = text.length < 100 ? parse(text) : undefined;
    if (value !== undefined) return value;
    context.addIssue({ code: "custom", message: `${JSON.stringify(text)} ${complaint}` });
    return z.NEVER;
  });
}
