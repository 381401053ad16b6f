import { clip } from "../answer/format.js";
import { groupBy } from "../collections.js";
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

/** More would leave each too little room to be understood. */
const MOST_GAPS = 12;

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
  const sources = describeTogether(firstOfEach);
  const shownGaps = gaps.slice(0, MOST_GAPS);
  const room = Math.min(400, Math.floor(1800 / (sources.length + shownGaps.length)));
  const parts = [
    ...sources.map(({ others, text }) => [...others, clip(text, room)].join(", ")),
    ...shownGaps.map((gap) => clip(gap, room)),
    ...(gaps.length > MOST_GAPS ? [`and ${gaps.length - MOST_GAPS} more`] : []),
  ];
  return parts.length > 0 ? [`Not checked: ${parts.map((part) => part.replace(/\.$/, "")).join("; ")}.`] : [];
}

/** Many sources that failed in the same words share them: `others` go before the last one's text. */
function describeTogether(failures: Failures): { others: string[]; text: string }[] {
  const described = failures.map((failure) => ({ label: failure.instance.label, text: describeFailure(failure) }));
  return [...groupBy(described, ({ label, text }) => text.slice(label.length)).values()].flatMap((alike) => {
    const others = alike.length > 2 ? alike.slice(0, -1).map(({ label }) => label) : [];
    return alike.slice(others.length).map(({ text }) => ({ others, text }));
  });
}

/** With nothing to ask, "no problems" would be a lie. */
export function requireSystems({ instances, plugins, isStandalone }: Lab): void {
  if (instances.length > 0) return;
  if (isStandalone && plugins[0]) throw notConfigured(plugins[0]);
  const fix = "Set <SYSTEM>_URL for one, list it in the settings file, or try --demo.";
  throw new LabError("settings", "No system is configured", { fix });
}
