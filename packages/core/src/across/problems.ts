import { groupBy } from "../collections.js";
import type { Instance } from "../lab/instance.js";
import type { Finding, Health } from "../plugin/facets.js";
import { Causes } from "./causes.js";
import { labelOf } from "./describe.js";
import { dependenciesOf, type Graph, otherViewsOf, ownersOf, reach, type Thing } from "./graph.js";
import { type Key, keysOf } from "./keys.js";

/** A finding with the things that it is about. */
export interface Observation extends Finding {
  instance: Instance;
  things: Thing[];
  keys: Key[];
}

/** One cause and all that follows from it. */
export interface Problem {
  cause: Observation;
  /** Faults of other things that it explains. */
  effects: Observation[];
  /** Alerts and monitors that report it or its effects. */
  symptoms: Observation[];
}

/** Groups every system's findings under their causes, the gravest and widest first. */
export function groupProblems(healths: { instance: Instance; value: Health }[], graph: Graph): Problem[] {
  const observations = distinct(
    healths.flatMap(({ instance, value }) =>
      value.findings.map((finding) => ({
        ...finding,
        instance,
        keys: keysOf(finding.about),
        things: graph.resolve(finding.about, instance),
      })),
    ),
  );
  const faults = observations.filter(({ symptom }) => !symptom);
  const faultsOn = indexBy(faults, ({ things }) => things);
  const causes = new Causes((thing) => faultsOn.get(thing)?.find(({ severity }) => severity === "critical"));

  const problems = new Map<Observation, Problem>();
  const problemOf = (cause: Observation): Problem => {
    const problem = problems.get(cause) ?? { cause, effects: [], symptoms: [] };
    problems.set(cause, problem);
    return problem;
  };
  const stoppedMachines = new Map<Thing, Observation>();
  const faultOf = (thing: Thing): Observation => {
    const fault = causes.faultOf(thing) ?? stoppedMachines.get(thing) ?? describeStopped(thing);
    stoppedMachines.set(thing, fault);
    return fault;
  };
  const rootOf = (fault: Observation): Observation => {
    const culprit = fault.things.map((thing) => causes.behind(thing)).find(Boolean);
    return culprit ? faultOf(culprit) : fault;
  };
  for (const fault of faults) {
    const root = rootOf(fault);
    const problem = problemOf(root);
    if (root !== fault) problem.effects.push(fault);
  }

  // What has been reported at each exact key, so that a target that is down and its alert are one problem.
  const reportedAt = indexBy(faults, exactKeysOf);
  for (const symptom of observations.filter((observation) => observation.symptom)) {
    const nearby = [...reach(symptom.things.filter(isNoMachine), stepWithinApp)];
    const fault =
      nearby.flatMap((thing) => faultsOn.get(thing) ?? [])[0] ??
      exactKeysOf(symptom).flatMap((key) => reportedAt.get(key) ?? [])[0];
    const culprit = [...symptom.things, ...nearby]
      .map((thing) => causes.behind(thing) ?? causes.ifStopped(thing))
      .find(Boolean);
    const sameTopic = faults.find((other) => isSameTopic(symptom, other));
    const explanation =
      sameTopic ?? (fault && !fault.symptom ? fault : undefined) ?? (culprit ? faultOf(culprit) : fault);
    if (explanation) problemOf(explanation.symptom ? explanation : rootOf(explanation)).symptoms.push(symptom);
    else for (const key of exactKeysOf(problemOf(symptom).cause)) reportedAt.set(key, [symptom]);
  }

  const weight = ({ cause, effects, symptoms }: Problem): number =>
    effects.length + ([cause, ...effects, ...symptoms].some(({ severity }) => severity === "critical") ? 1e6 : 0);
  return [...problems.values()].sort((a, b) => weight(b) - weight(a));
}

/** Without what a person has silenced, and with what two systems both report said once. */
function distinct(observations: Observation[]): Observation[] {
  const copies = groupBy(observations, (observation) =>
    observation.symptom ? `${observation.subject}\n${observation.symptom}\n${observation.keys.join()}` : observation,
  );
  // A silence covers one alert; a system that reports a muted and a live one together keeps the live one.
  const unmuted = [...copies.values()].flatMap((same) => {
    const muting = new Set(same.filter(({ isMuted }) => isMuted).map(({ instance }) => instance));
    return same.find(({ isMuted, instance }) => !isMuted && (muting.size === 0 || muting.has(instance))) ?? [];
  });
  const topical = unmuted.filter(({ topic, symptom }) => topic && !symptom);
  const repeats = new Set(
    topical.filter((fault, index) =>
      topical.slice(0, index).some((other) => other.instance !== fault.instance && isSameTopic(fault, other)),
    ),
  );
  return unmuted.filter((observation) => !repeats.has(observation));
}

function isSameTopic(a: Observation, b: Observation): boolean {
  if (!a.topic || a.topic !== b.topic) return false;
  const keysOfMachine = ({ keys, things }: Observation): Key[] => [
    ...keys,
    ...[...reach(things, otherViewsOf)].flatMap((view) => view.keys),
  ];
  const ours = new Set(keysOfMachine(a));
  return keysOfMachine(b).some((key) => ours.has(key));
}

/** An address or a host name only says which machine; many unrelated faults share one. */
function exactKeysOf({ keys, things, instance }: Observation): string[] {
  const exact = keys.filter((key) => /^(?:ref|endpoint|url) /.test(key));
  const isOnMachine = !things.every(isNoMachine);
  return exact.flatMap((key) => {
    if (!key.startsWith("ref ")) return key;
    return isOnMachine ? [] : `${key} ${things[0]?.instance.label ?? instance.name}`;
  });
}

function isNoMachine({ entity }: Thing): boolean {
  return !entity.layer;
}

export function stepWithinApp(thing: Thing): Thing[] {
  return [...ownersOf(thing), ...dependenciesOf(thing)].filter(isNoMachine);
}

/** A machine that was stopped on purpose is no finding of its own, until something suffers from it. */
function describeStopped(thing: Thing): Observation {
  const { state = "down", ref, next } = thing.entity;
  return {
    subject: labelOf(thing),
    problem: state,
    severity: "critical",
    about: { ref },
    next,
    instance: thing.instance,
    things: [thing],
    keys: [],
  };
}

function indexBy<K>(observations: Observation[], keysOfOne: (observation: Observation) => K[]): Map<K, Observation[]> {
  const pairs = observations.flatMap((observation) => keysOfOne(observation).map((key) => ({ key, observation })));
  return new Map(
    [...groupBy(pairs, ({ key }) => key)].map(([key, group]) => [key, group.map(({ observation }) => observation)]),
  );
}

export function observationsOf({ cause, effects, symptoms }: Problem): Observation[] {
  return [cause, ...effects, ...symptoms];
}

/** With its instance, where a system has several. */
export function subjectOf({ subject, instance }: { subject: string; instance?: Instance }): string {
  return instance?.name ? `${subject} [${instance.name}]` : subject;
}
