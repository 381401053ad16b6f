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
    healths.flatMap(({ instance, value }) => value.findings.map((finding) => locate(finding, instance, graph))),
  );
  const faults = observations.filter(({ symptom }) => !symptom);
  const grouping = new Grouping(faults);
  for (const fault of faults) grouping.addFault(fault);
  for (const symptom of observations.filter((observation) => observation.symptom)) grouping.addSymptom(symptom);
  return [...grouping.problems.values()].sort(byGravity);
}

function locate(finding: Finding, instance: Instance, graph: Graph): Observation {
  return { ...finding, instance, keys: keysOf(finding.about), things: graph.subjectsOf(finding.about, instance) };
}

function byGravity(a: Problem, b: Problem): number {
  const isCritical = (problem: Problem): boolean =>
    observationsOf(problem).some(({ severity }) => severity === "critical");
  return Number(isCritical(b)) - Number(isCritical(a)) || b.effects.length - a.effects.length;
}

/** Puts each fault under its root cause, and then each symptom with the problem that it reports. */
class Grouping {
  /** By their cause. */
  readonly problems = new Map<Observation, Problem>();
  private readonly faultsOn: Map<Thing, Observation[]>;
  /** What has been reported at each exact key, so that a target that is down and its alert are one problem. */
  private readonly reportedAt: Map<string, Observation[]>;
  private readonly faultsByTopic: Map<string, Observation[]>;
  private readonly causes: Causes<Observation>;
  /** One observation for each culprit, so that all that it explains lands in one problem. */
  private readonly culpritFaults = new Map<Thing, Observation>();

  constructor(faults: Observation[]) {
    this.faultsByTopic = indexBy(faults, topicKeysOf);
    this.faultsOn = indexBy(faults, ({ things }) => things);
    this.reportedAt = indexBy(faults, exactKeysOf);
    this.causes = new Causes((thing) => this.faultsOn.get(thing)?.find(({ severity }) => severity === "critical"));
  }

  addFault(fault: Observation): void {
    const root = this.rootOf(fault);
    const problem = this.problemOf(root);
    if (root !== fault) problem.effects.push(fault);
  }

  addSymptom(symptom: Observation): void {
    const explanation = this.explanationOf(symptom);
    if (explanation) {
      this.problemOf(explanation.symptom ? explanation : this.rootOf(explanation)).symptoms.push(symptom);
      return;
    }
    // It becomes a problem of its own, which later symptoms at the same place join.
    this.problemOf(symptom);
    for (const key of exactKeysOf(symptom)) this.reportedAt.set(key, [symptom]);
  }

  /** Best first: a fault of the same topic, a fault of the same app, a dead thing below it, an earlier symptom. */
  private explanationOf(symptom: Observation): Observation | undefined {
    const app = [...reach(symptom.things.filter(isNoMachine), stepWithinApp)];
    const reported =
      app.flatMap((thing) => this.faultsOn.get(thing) ?? [])[0] ??
      exactKeysOf(symptom).flatMap((key) => this.reportedAt.get(key) ?? [])[0];
    const culprit = [...symptom.things, ...app]
      .map((thing) => this.causes.behind(thing) ?? this.causes.ifStopped(thing))
      .find(Boolean);
    const sameTopic = topicKeysOf(symptom).flatMap((key) => this.faultsByTopic.get(key) ?? [])[0];
    if (sameTopic) return sameTopic;
    if (reported && !reported.symptom) return reported;
    return culprit ? this.faultOfCulprit(culprit) : reported;
  }

  private rootOf(fault: Observation): Observation {
    const culprits = fault.things.map((thing) => this.causes.behind(thing));
    // One line about several things is explained only if each of them is.
    const culprit = Array.isArray(fault.about.ref) && culprits.includes(undefined) ? undefined : culprits.find(Boolean);
    return culprit ? this.faultOfCulprit(culprit) : fault;
  }

  private faultOfCulprit(culprit: Thing): Observation {
    const fault = this.causes.faultOf(culprit) ?? this.culpritFaults.get(culprit) ?? describeStopped(culprit);
    this.culpritFaults.set(culprit, fault);
    return fault;
  }

  private problemOf(cause: Observation): Problem {
    const problem = this.problems.get(cause) ?? { cause, effects: [], symptoms: [] };
    this.problems.set(cause, problem);
    return problem;
  }
}

/** Without what a person has silenced, and with what two systems both report said once. */
function distinct(observations: Observation[]): Observation[] {
  const copies = groupBy(observations, (observation) =>
    observation.symptom ? `${observation.subject}\n${observation.symptom}\n${observation.keys.join()}` : observation,
  );
  return withoutRepeatedTopics([...copies.values()].flatMap((same) => liveCopyOf(same) ?? []));
}

/** A silence covers one alert; a system that reports a muted and a live one together keeps the live one. */
function liveCopyOf(copies: Observation[]): Observation | undefined {
  const muting = new Set(copies.filter(({ isMuted }) => isMuted).map(({ instance }) => instance));
  return copies.find(({ isMuted, instance }) => !isMuted && (muting.size === 0 || muting.has(instance)));
}

/** Of one machine's fault that several systems see, such as a failing disk, the first report is kept. */
function withoutRepeatedTopics(observations: Observation[]): Observation[] {
  const reporters = new Map<string, Instance>();
  return observations.filter((observation) => {
    const keys = observation.symptom ? [] : topicKeysOf(observation);
    for (const key of keys) if (!reporters.has(key)) reporters.set(key, observation.instance);
    return keys.every((key) => reporters.get(key) === observation.instance);
  });
}

/** Two observations that share one of these are of the same topic on the same machine. */
function topicKeysOf({ topic, keys, things }: Observation): string[] {
  if (!topic) return [];
  const ofViews = [...reach(things, otherViewsOf)].flatMap((view) => view.keys);
  return [...new Set([...keys, ...ofViews])].map((key) => `${topic}\n${key}`);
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
