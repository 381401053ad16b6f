import type * as z from "zod";
import { clip } from "../answer/format.js";
import type { Arguments } from "../input/arguments.js";
import { shapeOf } from "../input/schema.js";
import { hideSecrets } from "../secrets/data.js";
import { MASK } from "../secrets/shapes.js";

/** Arguments as the audit trail keeps them. A document such as a manifest can hold anything, so only its size is kept. */
export function auditedArguments(schema: z.ZodObject, given: Arguments): Arguments {
  const { properties = {} } = shapeOf(schema);
  const entries = Object.entries(given).map(([name, value]) => {
    const field = properties[name];
    const text = typeof value === "string" ? value : JSON.stringify(value ?? null);
    if (field?.secret || field?.json) return [name, `${MASK} (${text.length} characters)`];
    const shown = hideSecrets({ [name]: value })[name];
    return [name, text.length > 500 ? clip(typeof shown === "string" ? shown : JSON.stringify(shown), 500) : shown];
  });
  return Object.fromEntries(entries);
}
