import * as z from "zod";
import { stateSchema } from "./state.js";

const changeSchema = z.object({
  actions: z.array(z.string()),
  before: z.unknown().optional(),
  after: z.unknown().optional(),
  after_unknown: z.unknown().optional(),
  before_sensitive: z.unknown().optional(),
  after_sensitive: z.unknown().optional(),
  replace_paths: z.array(z.array(z.unknown())).optional(),
  importing: z.unknown().optional(),
});

const resourceChangeSchema = z.object({
  address: z.string(),
  previous_address: z.string().optional(),
  mode: z.string(),
  type: z.string(),
  action_reason: z.string().optional(),
  change: changeSchema,
});

const declarationSchema = z.object({ sensitive: z.boolean().optional() });

/** What `show -json` prints of a saved plan. */
export const planSchema = z.object({
  resource_changes: z.array(resourceChangeSchema).default([]),
  resource_drift: z.array(resourceChangeSchema).default([]),
  output_changes: z.record(z.string(), changeSchema).default({}),
  prior_state: stateSchema.optional(),
  variables: z.record(z.string(), z.object({ value: z.unknown().optional() })).default({}),
  configuration: z
    .object({ root_module: z.object({ variables: z.record(z.string(), declarationSchema).optional() }).optional() })
    .optional(),
});

export type Change = z.output<typeof changeSchema>;
export type ResourceChange = z.output<typeof resourceChangeSchema>;
export type PlanData = z.output<typeof planSchema>;

/** Gravest first. */
export const VERBS = ["destroy", "replace", "update", "create", "forget", "import", "move"] as const;
export type Verb = (typeof VERBS)[number];
export type Step = ResourceChange & { verb: Verb };

/** What would happen to managed resources, gravest first. */
export function stepsOf(changes: ResourceChange[]): Step[] {
  const steps = changes.flatMap((resource) => {
    const verb = resource.mode === "managed" ? verbOf(resource) : undefined;
    return verb ? { ...resource, verb } : [];
  });
  return steps.sort((a, b) => VERBS.indexOf(a.verb) - VERBS.indexOf(b.verb));
}

export function isDestructive({ verb }: Step): boolean {
  return verb === "destroy" || verb === "replace";
}

export function changedOutputs(plan: PlanData): [name: string, change: Change][] {
  return Object.entries(plan.output_changes).filter(([, { actions }]) => !actions.includes("no-op"));
}

/** "1 to destroy, 2 to update", or nothing if the plan is empty. */
export function tallyOf(plan: PlanData): string {
  const steps = stepsOf(plan.resource_changes);
  const counts = VERBS.map((verb) => [steps.filter((step) => step.verb === verb).length, verb] as const);
  const parts = counts.filter(([amount]) => amount > 0).map(([amount, verb]) => `${amount} to ${verb}`);
  if (parts.length === 0 && changedOutputs(plan).length > 0) return "only outputs change";
  return parts.join(", ");
}

function verbOf({ change: { actions, importing }, previous_address }: ResourceChange): Verb | undefined {
  if (actions.includes("delete")) return actions.includes("create") ? "replace" : "destroy";
  const verb = VERBS.find((candidate) => actions.includes(candidate));
  if (verb) return verb;
  if (importing) return "import";
  return previous_address ? "move" : undefined;
}
