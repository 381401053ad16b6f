import { bytes, duration, number, percent } from "@homelab/mcp-core";

type Format = (value: number) => string;

const seconds: Format = (value) =>
  Math.abs(value) < 60 ? `${number(value)}s` : `${value < 0 ? "-" : ""}${duration(value * 1000)}`;

const UNITS = new Map<string, Format>([
  ["bytes", bytes],
  ["decbytes", bytes],
  ["kbytes", (value) => bytes(value * 1024)],
  ["mbytes", (value) => bytes(value * 1024 ** 2)],
  ["Bps", (value) => `${bytes(value)}/s`],
  ["binBps", (value) => `${bytes(value)}/s`],
  ["percent", (value) => percent(value, 100)],
  ["percentunit", (value) => percent(value)],
  ["s", seconds],
  ["dtdurations", seconds],
  ["celsius", (value) => `${number(value)}°C`],
  ["watt", (value) => `${number(value)}W`],
]);

/** Writes values in a panel's unit. One that is not known here is named after the number. */
export function formatIn(unit = "none"): Format {
  if (["none", "short", "locale", ""].includes(unit)) return number;
  return UNITS.get(unit) ?? ((value) => `${number(value)} ${unit.replace(/^suffix: ?/, "")}`);
}
