import { isRecord } from "@homelab/mcp-core";

export type Schema = Record<string, unknown>;

/** Deeper parts, and so recursive ones, are left to the full schema. */
const DEEPEST = 5;
const CHOICES_SHOWN = 12;

export function propertiesOf(schema: Schema): [name: string, schema: Schema][] {
  const properties = isRecord(schema.properties) ? schema.properties : {};
  return Object.entries(properties).map(([name, field]) => [name, isRecord(field) ? field : {}]);
}

/** A JSON Schema's fields as short types: `path: string, edits?: {line: integer}[]`. */
export function parametersOf(schema: Schema, root = schema, depth = 0): string {
  const required = Array.isArray(schema.required) ? schema.required : [];
  return propertiesOf(schema)
    .map(([name, field]) => `${word(name)}${required.includes(name) ? "" : "?"}: ${typeOf(field, root, depth + 1)}`)
    .join(", ");
}

export function notesOf(schema: Schema): string {
  return propertiesOf(schema)
    .flatMap(([name, { description }]) => (typeof description === "string" ? `${name}: ${description}` : []))
    .join("; ");
}

function typeOf(schema: unknown, root: Schema, depth: number): string {
  if (!isRecord(schema)) return "any";
  if (depth > DEEPEST) return "…";
  const inner = (part: unknown): string => typeOf(part, root, depth + 1);
  if (typeof schema.$ref === "string") return inner(resolve(schema.$ref, root));
  const choices = "const" in schema ? [schema.const] : schema.enum;
  if (Array.isArray(choices))
    return [...choices.slice(0, CHOICES_SHOWN).map(word), ...(choices.length > CHOICES_SHOWN ? ["…"] : [])].join("|");
  const variants = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(variants)) return variants.map(inner).join("|");
  if (schema.type === "array") {
    const item = inner(schema.items);
    return item.includes("|") ? `(${item})[]` : `${item}[]`;
  }
  if (propertiesOf(schema).length > 0) return `{${parametersOf(schema, root, depth)}}`;
  return [schema.type ?? "any"].flat().map(word).join("|");
}

function resolve(ref: string, root: Schema): unknown {
  const [, ...keys] = ref.split("/");
  return keys.reduce<unknown>((part, key) => (isRecord(part) ? part[key] : undefined), root);
}

/** Anything longer than a word is the server's own text, and is marked as such. */
function word(value: unknown): string {
  return /^[\w.$-]{1,64}$/.test(String(value)) ? String(value) : JSON.stringify(value);
}
