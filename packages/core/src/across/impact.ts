import { ago, count, some } from "../answer/format.js";
import type { Instance } from "../lab/instance.js";
import type { Lab } from "../lab/lab.js";
import type { Plan, Target } from "../plugin/tool.js";
import { Coverage } from "./coverage.js";
import { fullNameOf, labelOf, tally, valuesOf } from "./describe.js";
import {
  dependentsOf,
  type Graph,
  isRedundant,
  isReplica,
  otherViewsOf,
  ownersOf,
  reach,
  type Thing,
} from "./graph.js";
import { askFacet, survey } from "./survey.js";

export interface Impact {
  lines: string[];
  warnings: string[];
}

/** A preview should not wait long for a system that it does not change. */
const LIMIT = 2500;

/** What the rest of the lab knows about a plan's targets: what rests on them, who owns them, and their backups. */
export async function impactOf(lab: Lab, instance: Instance, plan: Plan<unknown>): Promise<Impact> {
  if (!plan.targets.some(({ ref, alters, keepsRunning }) => ref && (alters || !keepsRunning)))
    return { lines: [], warnings: [] };
  const [{ graph, failures }, backups] = await Promise.all([
    survey(lab, LIMIT),
    askFacet(lab, "backups", (facets, context) => facets.backups(context), LIMIT),
  ]);
  const thingsOf = ({ ref }: Target): Thing[] => graph.resolve({ ref }, instance);
  const targets = [...new Set(plan.targets.filter(({ keepsRunning }) => !keepsRunning).flatMap(thingsOf))];

  const coverage = new Coverage(backups.results, graph);
  const canTell = backups.results.length > 0 && backups.failures.length === 0;
  const backupNotes = targets
    .filter(({ entity }) => entity.holdsData)
    .slice(0, 3)
    .flatMap((thing) => {
      const last = coverage.lastSuccessOf(thing);
      const of = targets.length > 1 ? ` of ${fullNameOf(thing)}` : "";
      if (last !== undefined) return `last backup${of} ${ago(last)}`;
      return canTell ? `no known backup${of}` : [];
    });
  const unknown = [...new Set([...failures, ...backups.failures].map((failure) => failure.instance.label))];
  const parts = [
    describeDependents(targets),
    ...backupNotes,
    unknown.length > 0 && `not checked in ${some(unknown)}`,
  ].filter(Boolean);

  const managers = plan.targets.flatMap((target) =>
    target.alters ? managersOf(thingsOf(target), target.alters, graph) : [],
  );
  const isNews = ({ entity }: Thing): boolean =>
    !plan.warnings?.some((warning) => warning.includes(`${entity.kind} ${entity.name}`));
  return {
    lines: parts.length > 0 ? [`Impact: ${parts.join("; ")}.`] : [],
    warnings: [...new Set(managers)]
      .filter(isNews)
      .map(
        (manager) =>
          `${labelOf(manager)} (${manager.instance.plugin.title}) manages this and will put it back; change it there.`,
      ),
  };
}

function describeDependents(targets: Thing[]): string {
  const views = [
    ...reach(targets, (thing) => otherViewsOf(thing).filter((view) => dependentsOf(thing).includes(view))),
  ];
  const lost = [...lostWith(targets)].filter((thing) => !views.includes(thing) && !thing.entity.isDown);
  const platforms = views.filter((view) => view.entity.layer === "platform" && !targets.includes(view));
  const owners = new Set([...targets, ...lost].flatMap(ownersOf));
  const stranded = lost.filter((thing) => owners.has(thing));
  const isSingle = (owner: Thing): boolean =>
    owner.needs.filter((edge) => isReplica(edge) && !edge.to.entity.isDown).length === 1;
  const [singles, multiples] = [stranded.filter(isSingle), stranded.filter((owner) => !isSingle(owner))];
  const urls = [...new Set([...targets, ...lost].flatMap((thing) => valuesOf(thing, "url")))];
  const resting = lost.filter(
    (thing) => thing.entity.layer !== "os" && !owners.has(thing) && !thing.needs.some(isRedundant),
  );
  const parts = [
    ...tally(resting, 0),
    singles.length > 0 && `the only replica of ${some(singles.map(fullNameOf))}`,
    multiples.length > 0 && `every replica of ${some(multiples.map(fullNameOf))}`,
    urls.length > 0 && `${count(urls.length, "URL")} (${some(urls, 3)})`,
  ].filter(Boolean);
  const identity = platforms.length > 0 ? `it is ${platforms.map(labelOf).join(" and ")}` : "";
  return [identity, parts.length > 0 && `resting on it: ${parts.join(", ")}`].filter(Boolean).join("; ");
}

/** What stops working if these do. Something with a replica or backend left goes on. */
function lostWith(targets: Thing[]): Set<Thing> {
  const lost = new Set(targets);
  const hasNoneLeft = (thing: Thing): boolean =>
    thing.needs.filter(isRedundant).every(({ to }) => lost.has(to) || to.entity.isDown);
  for (const thing of lost) {
    for (const edge of thing.neededBy) if (!isRedundant(edge) || hasNoneLeft(edge.from)) lost.add(edge.from);
  }
  return lost;
}

function managersOf(things: Thing[], alters: NonNullable<Target["alters"]>, graph: Graph): Thing[] {
  const managers = graph.things.filter(({ entity, instance }) =>
    entity.manages?.some((managed) => graph.resolve(managed, instance).some((thing) => things.includes(thing))),
  );
  const [scalers, others] = [
    managers.filter(({ entity }) => entity.managesOnly),
    managers.filter(({ entity }) => !entity.managesOnly),
  ];
  // Where an autoscaler is declared, the declaration leaves the count to it.
  return alters === "replicas" && scalers.length > 0 ? scalers : others;
}
