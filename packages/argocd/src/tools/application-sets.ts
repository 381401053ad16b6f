import { isRecord, list, type Row, some } from "@homelab/mcp-core";
import type { ApplicationSet } from "../api/schemas.js";
import { quoteMessage } from "../apps/messages.js";
import { readTool } from "./define.js";

export const listApplicationSets = readTool({
  name: "argocd_list_appsets",
  description: "ApplicationSets, with their generators, apps and errors.",
  keywords: "gitops applicationset template generated",
  input: {},
  async run(_, { client }) {
    const sets = await client.api.applicationSets();
    return list("ApplicationSets", sets, toRow, { isProblem: (set) => errorOf(set) !== undefined });
  },
});

function errorOf({ status }: ApplicationSet): string | undefined {
  return status.conditions.find((one) => one.type === "ErrorOccurred" && one.status === "True")?.message;
}

function toRow(set: ApplicationSet): Row {
  const error = errorOf(set);
  return {
    name: set.metadata.name,
    generators: generatorKinds(set.spec.generators),
    apps: some(set.status.resources.map(({ name }) => name)),
    error: error && quoteMessage(error),
  };
}

/** "matrix(git, clusters)". Only kinds, since a list generator's elements may hold secrets. */
function generatorKinds(generators: unknown[]): string {
  const kinds = generators
    .filter(isRecord)
    .flatMap((generator) => Object.entries(generator))
    .filter(([kind]) => kind !== "selector")
    .map(([kind, settings]) => {
      const nested = isRecord(settings) ? settings.generators : undefined;
      return Array.isArray(nested) ? `${kind}(${generatorKinds(nested)})` : kind;
    });
  return kinds.join(", ");
}
