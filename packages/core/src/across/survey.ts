import { clip } from "../answer/format.js";
import { explain, isLabError, LabError } from "../errors.js";
import { describeFailure, gather, type Gathered } from "../lab/fan-out.js";
import type { Instance } from "../lab/instance.js";
import type { Lab } from "../lab/lab.js";
import type { Facets } from "../plugin/facets.js";
import type { ToolContext } from "../plugin/tool.js";
import { notConfigured } from "../settings/systems.js";
import { thingsCalled } from "./describe.js";
import { Graph, type Thing } from "./graph.js";

/** With this, an answer comes within five seconds even if a source hangs. */
export const SOURCE_LIMIT = 4000;

type Failures = Gathered<unknown>["failures"];
type AllFacets = Required<Facets<unknown>>;

/** Asks every instance that has the facet. A misconfigured one counts as a failure. */
export function askFacet<Name extends keyof AllFacets, T>(
  lab: Lab,
  name: Name,
  ask: (facets: Pick<AllFacets, Name>, context: ToolContext<unknown>, instance: Instance) => Promise<T>,
  limit = SOURCE_LIMIT,
): Promise<Gathered<T>> {
  const instances = lab.instances.filter(
    ({ plugin, settings }) => plugin.facets?.[name] || (name === "health" && settings.mistake),
  );
  return gather(instances, Math.min(limit, lab.settings.timeout * 1000), (context, instance) =>
    ask(instance.plugin.facets as AllFacets, context, instance),
  );
}

export interface Survey {
  graph: Graph;
  failures: Failures;
}

export async function survey(lab: Lab, limit?: number): Promise<Survey> {
  const { results, failures } = await askFacet(lab, "inventory", (facets, context) => facets.inventory(context), limit);
  return { graph: new Graph(results, lab.settings.aliases), failures };
}

/** Like `thingsCalled`, but a miss says which systems could not be searched. */
export function findThings(text: string, { graph, failures }: Survey): Thing[] {
  try {
    return thingsCalled(text, graph);
  } catch (error) {
    throw isLabError(error) && failures.length > 0
      ? new LabError(error.kind, `${explain(error)} ${notChecked(failures).join("")}`)
      : error;
  }
}

/** The closing line that names each source that did not answer, once. */
export function notChecked(failures: Failures, gaps: string[] = []): string[] {
  const firstOfEach = failures.filter(
    (failure, index) => failures.findIndex(({ instance }) => instance === failure.instance) === index,
  );
  const all = [...firstOfEach.map(describeFailure), ...gaps];
  const room = Math.min(400, Math.floor(1800 / all.length));
  return all.length > 0 ? [`Not checked: ${all.map((gap) => clip(gap, room).replace(/\.$/, "")).join("; ")}.`] : [];
}

/** With nothing to ask, "no problems" would be a lie. */
export function requireSystems({ instances, plugins, isStandalone }: Lab): void {
  if (instances.length > 0) return;
  if (isStandalone && plugins[0]) throw notConfigured(plugins[0]);
  const fix = "Set <SYSTEM>_URL for one, list it in the settings file, or try --demo.";
  throw new LabError("settings", "No system is configured", { fix });
}
