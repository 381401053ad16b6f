import * as z from "zod";

const resourceSchema = z.object({
  address: z.string(),
  mode: z.string(),
  type: z.string(),
  tainted: z.boolean().optional(),
  values: z.record(z.string(), z.unknown()).nullish(),
  sensitive_values: z.unknown().optional(),
});

export type Resource = z.output<typeof resourceSchema>;

export interface Module {
  resources?: Resource[];
  child_modules?: Module[];
}

const moduleSchema: z.ZodType<Module> = z.object({
  resources: z.array(resourceSchema).optional(),
  child_modules: z.lazy(() => z.array(moduleSchema)).optional(),
});

const outputSchema = z.object({ sensitive: z.boolean().default(false), value: z.unknown().optional() });

/** What `show -json` prints of a state. Before the first apply it has no values. */
export const stateSchema = z
  .object({
    values: z
      .object({ outputs: z.record(z.string(), outputSchema).optional(), root_module: moduleSchema.optional() })
      .optional(),
  })
  .transform(({ values }) => {
    const all = resourcesIn(values?.root_module ?? {});
    return {
      resources: all.filter(({ mode }) => mode === "managed"),
      dataSources: all.filter(({ mode }) => mode !== "managed"),
      outputs: values?.outputs ?? {},
    };
  });

export type State = z.output<typeof stateSchema>;

function resourcesIn({ resources = [], child_modules = [] }: Module): Resource[] {
  return [...resources, ...child_modules.flatMap(resourcesIn)];
}
