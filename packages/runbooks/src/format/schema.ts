import { RISKS } from "@homelab/mcp-core";
import * as z from "zod";

export const FORMAT = 1;

const flag = z.union([z.boolean(), z.stringbool()], "must be true or false");
const scalar = z.union([z.string(), z.number(), z.boolean()], "must be a single value");
const text = scalar.transform(String).pipe(z.string().trim().min(1, "must not be empty"));
const texts = z.preprocess((value) => [value].flat(), z.array(text));
const name = z.string().regex(/^[a-z][\w-]{0,39}$/i, "must be a word of letters, digits, - and _");
const tool = z.string().regex(/^[\w.-]+$/, "must be a tool's name alone; its arguments go under with");

export const parameterSchema = z.strictObject({
  type: z.enum(["string", "integer", "number", "boolean", "duration"]).default("string"),
  description: text.optional(),
  default: scalar.optional(),
  optional: flag.optional(),
  choices: texts.optional(),
  pattern: text.optional(),
});

export const stepSchema = z.strictObject({
  id: name,
  call: tool.optional(),
  check: tool.optional(),
  wait: text.optional(),
  with: z.record(z.string(), z.unknown()).optional(),
  ifConfigured: flag.optional(),
  after: name.optional(),
  undoes: name.optional(),
  risk: z.enum(RISKS).optional(),
  contains: texts.optional(),
  lacks: texts.optional(),
  within: text.optional(),
  when: z.enum(["always", "failure"]).optional(),
});

export const runbookSchema = z.strictObject({
  version: z.literal([FORMAT, String(FORMAT)], `must be ${FORMAT}, the only format that this release reads`),
  title: text.optional(),
  description: text,
  keywords: text.optional(),
  parameters: z.record(name, parameterSchema).default({}),
  steps: z.array(stepSchema).min(1, "must have a step").max(50),
  cleanup: z.array(stepSchema).max(20).default([]),
});

export type Parameter = z.output<typeof parameterSchema>;
export type RunbookStep = z.output<typeof stepSchema>;
export type Runbook = z.output<typeof runbookSchema>;

export interface Mistake {
  /** The keys that lead to it. */
  path: PropertyKey[];
  message: string;
}
