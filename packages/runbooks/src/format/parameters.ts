import {
  type Arguments,
  coerceArguments,
  isLabError,
  LabError,
  parseDuration,
  validateArguments,
} from "@homelab/mcp-core";
import * as z from "zod";
import { fill, placeholdersIn } from "./placeholders.js";
import type { Parameter } from "./schema.js";

/** The placeholder that every runbook has: when the run was first previewed, in UTC, as 20250131-235959. */
export const STAMP = "stamp";

type Parameters = Record<string, Parameter>;

export function stampOf(time: Date): string {
  return time.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
}

export function isRequired(parameter: Parameter): boolean {
  return parameter.default === undefined && !parameter.optional;
}

export function inputOf(parameters: Parameters): Record<string, z.ZodType> {
  const fields = Object.entries(parameters).map(([name, parameter]) => {
    const field = fieldOf(parameter).describe(noteOf(parameter));
    return [name, isRequired(parameter) ? field : field.optional()];
  });
  return Object.fromEntries(fields);
}

/** The caller's arguments, read as any tool's are, with the defaults filled in. */
export function valuesOf(tool: string, parameters: Parameters, given: Arguments, stamp?: string): Arguments {
  const schema = z.object(inputOf(parameters));
  const values = { ...coerceArguments(tool, schema, given) };
  for (const [name, parameter] of Object.entries(parameters))
    values[name] ??= fill(parameter.default, { ...values, [STAMP]: stamp });
  return { ...validateArguments(tool, schema, coerceArguments(tool, schema, values)), [STAMP]: stamp };
}

/** Throws if the pattern is broken, or the parameter would refuse its own default. */
export function checkDefault(name: string, parameter: Parameter): void {
  const isFixed = placeholdersIn(parameter.default).length === 0;
  try {
    valuesOf("", { [name]: { ...parameter, optional: true, default: isFixed ? parameter.default : undefined } }, {});
  } catch (error) {
    throw isLabError(error) ? new LabError("settings", `the default of ${error.message}`) : error;
  }
}

function fieldOf({ type, choices, pattern }: Parameter): z.ZodType {
  if (choices) return z.enum(choices);
  if (pattern)
    return z
      .string()
      .max(1000)
      .regex(new RegExp(`^(?:${pattern})$`), `must match ${pattern}`);
  const isDuration = (text: string): boolean => parseDuration(text) !== undefined;
  const duration = z.string().max(100).refine(isDuration, "is not a duration; write 90s, 30m or 2h");
  return { string: z.string(), integer: z.int(), number: z.number(), boolean: z.boolean(), duration }[type];
}

/** "node, vm?, settle?: duration". */
export function signatureOf(parameters: Parameters): string {
  return Object.entries(parameters)
    .map(([name, parameter]) => {
      const type = parameter.choices?.join("|") ?? (parameter.type === "string" ? "" : parameter.type);
      return `${name}${isRequired(parameter) ? "" : "?"}${type && `: ${type}`}`;
    })
    .join(", ");
}

export function notesOf(parameters: Parameters): string {
  const notes = Object.entries(parameters).map(([name, parameter]) => [name, noteOf(parameter)]);
  return notes.flatMap(([name, note]) => (note ? `${name}: ${note}` : [])).join(". ");
}

function noteOf({ description, default: fallback }: Parameter): string {
  return [description, fallback !== undefined && `default ${fallback}`].filter(Boolean).join("; ");
}
