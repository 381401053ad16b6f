import { groupBy, isRecord } from "../collections.js";
import { hideSecrets } from "../secrets/data.js";
import { MASK } from "../secrets/names.js";
import { clip } from "./format.js";

/**
 * The fields that differ, a line each: `spec.replicas: 2 → 3`. Real values are compared and hidden ones
 * are shown, so a changed secret is reported without its value. `hide` must keep the data's shape.
 */
export function diffFields<T>(before: T, after: T, hide: (data: T) => unknown = hideSecrets): string[] {
  const [was, now] = [flatten(before, hide(before)), flatten(after, hide(after))];
  return [...new Set([...was.keys(), ...now.keys()])].flatMap((path) => {
    const [old, current] = [was.get(path), now.get(path)];
    if (old && current) return old.real === current.real ? [] : describeChange(path, old, current);
    return current ? `+ ${path}: ${show(current.shown)}` : `- ${path}: ${show(old?.shown)}`;
  });
}

interface Field {
  real: unknown;
  shown: unknown;
}

function describeChange(path: string, old: Field, current: Field): string[] {
  if (old.shown === current.shown) return [`${path} changes (its values are hidden)`];
  if (!`${old.shown}${current.shown}`.includes("\n")) return [`${path}: ${show(old.shown)} → ${show(current.shown)}`];
  const changed = changedLines(old.shown, current.shown);
  const hasHiddenChange = changedLines(old.real, current.real).length > changed.length;
  const lines = changed.map(([sign, line]) => `  ${sign} ${show(line)}`);
  if (hasHiddenChange) lines.push("  and lines whose values are hidden");
  return lines.length > 0 ? [`${path}:`, ...lines] : [`${path}: lines are moved`];
}

function changedLines(old: unknown, current: unknown): (readonly [sign: string, line: string])[] {
  const [oldLines, newLines] = [String(old).split("\n"), String(current).split("\n")];
  return [
    ...surplusOf(oldLines, newLines).map((line) => ["-", line] as const),
    ...surplusOf(newLines, oldLines).map((line) => ["+", line] as const),
  ];
}

/** Copies are counted, since a file may say `enabled: true` many times. */
function surplusOf(lines: string[], others: string[]): string[] {
  const unmatched = groupBy(others, (line) => line);
  return lines.filter((line) => unmatched.get(line)?.pop() === undefined);
}

function show(value: unknown): string {
  return clip(String(value), 1000) || '""';
}

function flatten(real: unknown, shown: unknown, path = "", fields = new Map<string, Field>()): Map<string, Field> {
  const shownAt = (key: string | number): unknown =>
    typeof shown === "object" && shown !== null ? (shown as Record<string, unknown>)[key] : MASK;
  if (Array.isArray(real)) {
    // Named items are matched by name, so that adding one does not shift the rest.
    const names = real.map((item) => (isRecord(item) && typeof item.name === "string" ? item.name : undefined));
    const isNamed = !names.includes(undefined) && new Set(names).size === names.length;
    real.forEach((item, index) => {
      const rest = isNamed && Object.keys(item).length > 1 ? { ...item, name: undefined } : item;
      flatten(rest, shownAt(index), `${path}[${isNamed ? names[index] : index}]`, fields);
    });
  } else if (isRecord(real)) {
    for (const [key, value] of Object.entries(real))
      flatten(value, shownAt(key), path ? `${path}.${key}` : key, fields);
  } else if (real != null) {
    fields.set(path, { real, shown: shown ?? MASK });
  }
  return fields;
}
