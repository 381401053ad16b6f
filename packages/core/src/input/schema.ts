import * as z from "zod";

/** The part of JSON Schema that arguments and settings use, with our own `.meta()` keys. */
export interface Shape {
  type?: string;
  description?: string;
  enum?: string[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  items?: Shape;
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  required?: string[];
  /** A setting that is masked everywhere, or an argument that is never written to the audit trail. */
  secret?: boolean;
  /** An argument that holds JSON or YAML text, for which an object is accepted too. */
  json?: boolean;
  /** A setting that names a file or folder. */
  path?: boolean;
  /** A group of settings with variables of its own: with "SONARR", its `url` is `SONARR_URL`. */
  env?: string;
}

export interface InputSchema {
  type: "object";
  properties: Record<string, { type: string; description?: string; enum?: string[]; items?: { type: string } }>;
  required?: string[];
  [key: string]: unknown;
}

const shapes = new WeakMap<z.ZodType, Shape>();

export function shapeOf(schema: z.ZodType): Shape {
  const shape = shapes.get(schema) ?? (z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) as Shape);
  shapes.set(schema, shape);
  return shape;
}

/** The flat schema that every client accepts. Defaults and bounds move into the description. */
export function inputSchemaOf(schema: z.ZodObject): InputSchema {
  const { properties = {}, required } = shapeOf(schema);
  const flat = Object.entries(properties).map(([name, field]) => {
    const items = field.items && { type: field.items.type, enum: field.items.enum };
    return [name, { type: field.type, description: describe(field) || undefined, enum: field.enum, items }];
  });
  return JSON.parse(JSON.stringify({ type: "object", properties: Object.fromEntries(flat), required }));
}

function describe({ description, minimum, maximum, default: fallback }: Shape): string {
  const isStated = (bound?: number): boolean => bound !== undefined && Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  const notes = [
    isStated(minimum) && (isStated(maximum) ? `${minimum} to ${maximum}` : `at least ${minimum}`),
    !isStated(minimum) && isStated(maximum) && `at most ${maximum}`,
    fallback !== undefined && `default ${String(fallback)}`,
  ];
  return [description, ...notes].filter(Boolean).join("; ");
}

/** `name(a, b?)`, as the catalogue shows a tool. */
export function signatureOf(name: string, schema: z.ZodObject): string {
  const { properties = {}, required = [] } = shapeOf(schema);
  const parameters = Object.entries(properties).map(([key, field]) => {
    const choices = field.enum ? `: ${field.enum.join("|")}` : "";
    return `${key}${required.includes(key) ? "" : "?"}${choices}`;
  });
  return `${name}(${parameters.join(", ")})`;
}
