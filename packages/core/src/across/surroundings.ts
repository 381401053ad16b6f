import type { Instance } from "../lab/instance.js";
import type { Lab } from "../lab/lab.js";
import type { Entity } from "../plugin/facets.js";
import type { Surroundings } from "../plugin/tool.js";
import { currentScope } from "../scope.js";
import { labelWithState } from "./describe.js";
import { dependenciesOf, Graph, isRedundant, reach, type Thing } from "./graph.js";
import { groupProblems, observationsOf, type Problem, stepWithinApp, subjectOf } from "./problems.js";
import { askFacet, notChecked, SOURCE_LIMIT } from "./survey.js";

/** What the other systems know of the things that these entities need. `lab` holds only those the caller may read. */
export async function surroundingsOf(lab: Lab, asker: Instance, entities: Entity[]): Promise<Surroundings> {
  const others = { ...lab, instances: lab.instances.filter(({ plugin }) => plugin !== asker.plugin) };
  // A source that hangs must leave the asker time to answer.
  const limit = Math.min(SOURCE_LIMIT, 0.8 * (currentScope().deadline - Date.now()));
  const [inventories, healths] = await Promise.all([
    askFacet(others, "inventory", (facets, context) => facets.inventory(context), limit),
    askFacet(others, "health", (facets, context) => facets.health(context), limit),
  ]);
  const graph = new Graph([{ instance: asker, value: entities }, ...inventories.results], lab.settings.aliases);
  const asked = graph.things.filter(({ instance }) => instance === asker);
  const problems = groupProblems(healths.results, graph);
  // A system with no inventory could not have said where anything runs.
  const failures = [...inventories.failures, ...healths.failures].filter(
    ({ instance }) => instance.plugin.facets?.inventory,
  );
  return {
    servedBy: new Map(asked.map((thing) => [thing.entity.ref, serversOf(thing).map(labelWithState)])),
    problems: new Map(asked.map((thing) => [thing.entity.ref, causesBelow(thing, problems)])),
    notChecked: notChecked(failures),
  };
}

/** Routes, services and workloads stand for the pods or containers behind them. */
function serversOf(thing: Thing): Thing[] {
  const behind = (one: Thing): Thing[] => one.needs.filter(isRedundant).map(({ to }) => to);
  return [...reach(dependenciesOf(thing), behind)].filter((one) => behind(one).length === 0);
}

function causesBelow(thing: Thing, problems: Problem[]): string[] {
  const needed = reach(dependenciesOf(thing), stepWithinApp);
  return problems
    .filter((problem) => observationsOf(problem).some(({ things }) => things.some((one) => needed.has(one))))
    .map(({ cause }) => `${subjectOf(cause)}: ${cause.problem}`);
}
