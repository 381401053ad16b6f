// How Loki reads amounts. Each gives NaN for a text that it cannot read.
const NANOSECONDS: Record<string, number> = {
  ns: 1,
  us: 1e3,
  µs: 1e3,
  μs: 1e3,
  ms: 1e6,
  s: 1e9,
  m: 60e9,
  h: 3600e9,
  d: 86_400e9,
  w: 604_800e9,
  y: 31_536_000e9,
};

/** Of a duration in a query, such as `1m30s`. */
export function millisecondsOf(text: string): number {
  const unsigned = text.replace(/^[+-]/, "");
  if (unsigned === "0") return 0;
  const parts = [...unsigned.matchAll(/([\d.]+)([nuµμm]s|[smhdwy])/gy)];
  if (unsigned === "" || parts.map(([part]) => part).join("") !== unsigned) return NaN;
  // In whole nanoseconds, 1.1s is exactly 1100ms.
  const lengths = parts.map(([, amount, unit = ""]) => Math.round(Number(amount) * (NANOSECONDS[unit] ?? NaN)));
  const length = lengths.reduce((a, b) => a + b) / 1e6;
  return text.startsWith("-") ? -length : length;
}

/** Of a duration in a label, which has no unit above the hour. */
export function labelMillisecondsOf(text: string): number {
  return /[dwy]/.test(text) ? NaN : millisecondsOf(text);
}

/** Of a size such as `1.5 KiB` or `1,024`. */
export function bytesOf(text: string): number {
  const [, amount = "?", prefix, binary] = /^([\d.,]+)\s*(?:([kmgtpe])(i)?)?b?$/i.exec(text.trimEnd()) ?? [];
  const power = prefix ? "kmgtpe".indexOf(prefix.toLowerCase()) + 1 : 0;
  return Math.floor(numberOf(amount.replaceAll(",", "")) * (binary ? 1024 : 1000) ** power);
}

export function numberOf(text: string): number {
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  // Number() also takes blanks and 0x10.
  return /^[\d.e+-]+$/i.test(text) ? Number(text) : NaN;
}
