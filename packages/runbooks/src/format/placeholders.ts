import { type Arguments, isRecord } from "@homelab/mcp-core";

/** `{{ name }}`, or the `\{{` that stands for two plain braces. */
const PLACEHOLDER = /\\\{\{|\{\{([^{}]*)\}\}/g;
const WHOLE = /^\{\{([^{}]*)\}\}$/;

export function placeholdersIn(value: unknown, path: PropertyKey[] = []): { name: string; path: PropertyKey[] }[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => placeholdersIn(item, [...path, index]));
  if (isRecord(value)) return Object.entries(value).flatMap(([key, inner]) => placeholdersIn(inner, [...path, key]));
  if (typeof value !== "string") return [];
  return [...value.matchAll(PLACEHOLDER)].flatMap(([, name]) =>
    name === undefined ? [] : { name: name.trim(), path },
  );
}

/** Puts values into parsed data, once, so a value can add no key and no placeholder. Alone in a text, it keeps its type. */
export function fill(template: unknown, values: Arguments): unknown {
  if (Array.isArray(template)) return template.map((item) => fill(item, values));
  if (isRecord(template)) {
    const entries = Object.entries(template).map(([key, inner]) => [key, fill(inner, values)]);
    return Object.fromEntries(entries.filter(([, inner]) => inner !== undefined));
  }
  if (typeof template !== "string") return template;
  const whole = WHOLE.exec(template)?.[1];
  return whole ? values[whole.trim()] : fillText(template, values);
}

export function fillText(template: string, values: Arguments): string {
  return template.replace(PLACEHOLDER, (_, name?: string) => (name ? String(values[name.trim()] ?? "") : "{{"));
}
