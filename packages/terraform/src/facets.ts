import { callOf, count, type Entity, type Facets, type Finding } from "@homelab/mcp-core";
import { gather, type Terraform } from "./client.js";
import type { Folder } from "./folder.js";
import { managedBy } from "./model/managed.js";
import type { Resource } from "./model/state.js";

interface Owned {
  folder: Folder;
  resources: Resource[];
}

/** None of these plans: they share one read of each state. */
export const facets: Facets<Terraform> = {
  async health({ client }) {
    const { results, gaps } = await gather(client.folders, ownedBy);
    return {
      counts: [count(results.flatMap(({ resources }) => resources).length, "resource")],
      findings: results.flatMap(taintedIn),
      gaps,
    };
  },

  async inventory({ client }) {
    // A folder that cannot be read fails the whole, so that a preview says Terraform was not checked.
    return (await Promise.all(client.folders.map(ownedBy))).map(toEntity);
  },

  async evidence(entity, { client }) {
    const { results } = await gather(client.folders, ownedBy);
    return results.flatMap(({ folder, resources }) =>
      resources
        .filter(({ type, values }) => managedBy(type, values)?.ref === entity.ref)
        .map(({ address }) => `declared as ${address} in Terraform folder ${folder.name}`),
    );
  },
};

async function ownedBy(folder: Folder): Promise<Owned> {
  return { folder, resources: (await folder.recentState()).resources };
}

function taintedIn({ folder, resources }: Owned): Finding[] {
  return resources
    .filter(({ tainted }) => tainted)
    .map(({ address }) => ({
      subject: `${folder.name}/${address}`,
      problem: "tainted: the next apply replaces it",
      severity: "warning",
      about: { ref: folder.ref },
      next: callOf("terraform_plan", { folder: folder.name }),
    }));
}

function toEntity({ folder, resources }: Owned): Entity {
  const managed = resources.flatMap(({ type, values }) => managedBy(type, values) ?? []);
  return {
    ref: folder.ref,
    kind: "folder",
    name: folder.name,
    state: count(resources.length, "resource"),
    manages: managed.map(({ ref }) => ({ ref })),
    next: callOf("terraform_state", { folder: folder.name }),
  };
}
