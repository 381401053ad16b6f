import { redact } from "../scope.js";

const TIME_UNITS: [suffix: string, milliseconds: number][] = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
  ["s", 1000],
];

/** "45s", "3m", "2h10m", "12d": a second unit only while the first is small. */
export function duration(milliseconds: number): string {
  const length = Math.abs(milliseconds);
  const index = TIME_UNITS.findIndex(([, size]) => length >= size);
  const [unit, smaller] = [TIME_UNITS[index], TIME_UNITS[index + 1]];
  if (!unit) return length === 0 ? "0s" : `${Math.ceil(length)}ms`;
  const whole = Math.floor(length / unit[1]);
  const rest = smaller && index < 2 && whole < 3 ? Math.floor((length % unit[1]) / smaller[1]) : 0;
  return `${whole}${unit[0]}${rest > 0 ? `${rest}${smaller?.[0]}` : ""}`;
}

/** An ISO text, epoch milliseconds or a date. */
export type Time = string | number | Date;

/** How long ago, without the word: "3m". */
export function age(time: Time): string {
  const elapsed = Date.now() - new Date(time).getTime();
  return Number.isNaN(elapsed) ? "unknown" : duration(Math.trunc(elapsed / 1000) * 1000);
}

/** "3m ago" or "in 2h". */
export function ago(time: Time): string {
  const length = age(time);
  if (length === "unknown") return "at an unknown time";
  if (length === "0s") return "just now";
  return new Date(time).getTime() > Date.now() ? `in ${length}` : `${length} ago`;
}

/** "512B", "16Mi", "1.5Gi". */
export function bytes(size: number): string {
  const power = Math.min(5, Math.max(0, Math.floor(Math.log2(Math.abs(size) || 1) / 10)));
  const scaled = size / 1024 ** power;
  return `${+scaled.toFixed(Math.abs(scaled) < 10 && power > 0 ? 1 : 0)}${["B", "Ki", "Mi", "Gi", "Ti", "Pi"][power]}`;
}

/** "42%" for 0.42, or for 42 of 100. Only a whole is "100%". */
export function percent(part: number, whole = 1): string {
  const value = (100 * part) / whole;
  if (!Number.isFinite(value)) return "unknown";
  if (value > 99 && value < 100) return `${Math.floor(value * 100) / 100}%`;
  return `${+value.toFixed(Math.abs(value) < 10 ? 1 : 0)}%`;
}

/** Whole numbers in full, and others to four significant digits. */
export function number(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  return String(Math.abs(value) >= 1000 ? Math.round(value) : +value.toPrecision(4));
}

/** "1 pod", "3 pods". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** "a, b, c and 12 more". */
export function some(names: readonly string[], most = 5): string {
  const shown = names.slice(0, most).join(", ");
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}

/** One line of at most `most` characters. Secrets go first, so that a cut cannot leave half of one. */
export function clip(text: string, most = 200): string {
  const line = redact(printable(text)).replace(/\s+/g, " ").trim();
  return line.length > most ? `${line.slice(0, most - 1)}…` : line;
}

/** Someone else's words inside a line of ours. */
export function quote(text: string, most = 200): string {
  return `"${clip(text, most).replaceAll('"', "'")}"`;
}

const UNPRINTABLE =
  // oxlint-disable-next-line no-control-regex -- finding them is the point
  /\x1b\[[0-?]{0,40}[ -/]{0,4}[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ufffd]|\udb40[\udc00-\udc7f]/g;

/** Drops colour codes, control characters, undecodable bytes and invisible text. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, "");
}
