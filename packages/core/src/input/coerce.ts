import type { Shape } from "./schema.js";

/** Reads a value as the type that its schema wants, where only one reading is possible. Absent gives undefined. */
export function coerce(value: unknown, shape: Shape): unknown {
  const text = typeof value === "string" ? value.trim() : undefined;
  if (value == null || text === "") return undefined;
  switch (shape.type) {
    case "number":
    case "integer":
      return text !== undefined && /^[+-]?\d+(?:\.\d+)?$/.test(text) ? Number(text) : value;
    case "boolean":
      if (/^(?:true|yes|on|1)$/i.test(text ?? String(value)) && !Array.isArray(value)) return true;
      return /^(?:false|no|off|0)$/i.test(text ?? String(value)) && !Array.isArray(value) ? false : value;
    case "string":
      return coerceText(value, shape);
    case "array":
      return itemsOf(value).map((item) =>
        shape.items?.type === "string" && typeof item === "string" && !shape.items.enum
          ? item
          : coerce(item, shape.items ?? {}),
      );
    default:
      return value;
  }
}

function coerceText(value: unknown, shape: Shape): unknown {
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  // An argument that is declared as JSON text often arrives as the object itself.
  if (typeof value !== "string") return shape.json ? JSON.stringify(value) : value;
  // Indentation matters in a document, so only a single line is trimmed.
  const text = value.trim().includes("\n") ? value : value.trim();
  return shape.enum?.find((choice) => choice.toLowerCase() === text.toLowerCase()) ?? text;
}

function itemsOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (typeof value !== "string") return [value];
  if (value.trimStart().startsWith("[")) {
    try {
      return JSON.parse(value);
    } catch {
      // Not JSON after all: "[::1]:22" is an item.
    }
  }
  return value
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}
