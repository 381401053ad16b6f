import type * as z from "zod";
import { quote } from "../answer/format.js";
import { isRecord } from "../collections.js";
import { LabError } from "../errors.js";
import { coerce } from "./coerce.js";
import { didYouMean } from "./names.js";
import { shapeOf, signatureOf } from "./schema.js";

export type Arguments = Record<string, unknown>;

/** n8n adds these to every call, so no tool may use them. */
export const IGNORED_ARGUMENTS = ["toolCallId", "sessionId", "chatInput", "action", "tool"];
const LONGEST_ARGUMENT = 1_000_000;
const CLOCK_SKEW = 60_000;

/** The arguments in the types that the tool declares, still as plain JSON. Unknown ones are an error. */
export function coerceArguments(tool: string, schema: z.ZodObject, given: unknown): Arguments {
  const wrong = (message: string): LabError => usageError(tool, schema, message);
  if (given != null && !isRecord(given)) throw wrong("Arguments must be an object.");
  const { properties = {} } = shapeOf(schema);
  const coerced: Arguments = {};
  for (const [name, value] of Object.entries(given ?? {})) {
    if (IGNORED_ARGUMENTS.includes(name)) continue;
    const field = Object.hasOwn(properties, name) ? properties[name] : undefined;
    if (!field) throw wrong(`Unknown argument ${quote(name, 60)}.${didYouMean(name, Object.keys(properties))}`);
    const read = coerce(value, field);
    if (read === undefined) continue;
    if (JSON.stringify(read).length > LONGEST_ARGUMENT) throw wrong(`${name} is over the limit of 1 MB.`);
    coerced[name] = read;
  }
  return coerced;
}

export function validateArguments(tool: string, schema: z.ZodObject, coerced: Arguments): Arguments {
  const result = schema.safeParse(coerced);
  if (result.success) {
    // Nothing has happened since then, which would read as all being well. A wrong time zone is the usual reason.
    const { since } = result.data;
    if (!(since instanceof Date) || since.getTime() < Date.now() + CLOCK_SKEW) return result.data;
    throw usageError(tool, schema, `since lies in the future; it is now ${new Date().toISOString().slice(0, 16)}Z.`);
  }
  const complaints = result.error.issues.map(({ path, message }) => {
    const name = String(path[0]);
    return name in coerced ? `${name}: ${message.replace(/^Invalid (?:input|option): /, "")}.` : `${name} is required.`;
  });
  throw usageError(tool, schema, [...new Set(complaints)].join(" "));
}

function usageError(tool: string, schema: z.ZodObject, message: string): LabError {
  return new LabError("input", message, { fix: `Usage: ${signatureOf(tool, schema)}` });
}
