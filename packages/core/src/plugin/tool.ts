import type * as z from "zod";
import type { Answer, Section } from "../answer/answer.js";
import type { Entity, LogOrigin } from "./facets.js";
import type { ApprovedSteps, LabView, Step } from "./steps.js";

export interface ToolContext<Client> {
  client: Client;
}

/** What the lab's other systems know of the things that some entities need. */
export interface Surroundings {
  /** By each entity's `ref`, the pods, containers or machines at the end of its links: "container pihole (running)". */
  servedBy: Map<string, string[]>;
  /** By each entity's `ref`, the causes of whatever is wrong with those, one line each. */
  problems: Map<string, string[]>;
  /** A line that names the systems that did not answer, if any. */
  notChecked: string[];
}

export interface PlanContext<Client> extends ToolContext<Client> {
  /** At confirmation, what the preview's plan gave as `keep`. */
  kept?: unknown;
  lab?: LabView;
}

export interface ApplyContext<Client> extends ToolContext<Client> {
  /** Given if the plan has steps. */
  steps?: ApprovedSteps;
}

export interface ReadContext<Client> extends ToolContext<Client> {
  lab?: LabView;
  /** Asks the systems that the caller may read, for at most four seconds. A discovered tool does not get it. */
  surroundingsOf?(entities: Entity[]): Promise<Surroundings>;
  /** Has other systems mask, in this call, the secrets of the workloads that wrote some logs. Absent if none can. */
  maskSecretsOf?(origins: LogOrigin[]): Promise<void>;
}

type Input = Record<string, z.ZodType>;
type ArgumentsOf<I extends Input> = z.output<z.ZodObject<I>>;

interface ToolBase<I extends Input> {
  /** `<system>_<what>`, at most 40 characters. */
  name: string;
  description: string;
  /** Flat: strings, numbers, booleans, string enums and arrays of these. */
  input: I;
  /** Other words that people use when they want this tool. `lab_find` searches them; no client sees them. */
  keywords?: string;
  /** In seconds, for work that is slow by nature. Default: `HOMELAB_TIMEOUT`. */
  timeout?: number;
}

export interface ReadTool<Client, I extends Input = Input> extends ToolBase<I> {
  /** Listed by the aggregator itself, and not only found through its catalogue. */
  featured?: boolean;
  run(args: ArgumentsOf<I>, context: ReadContext<Client>): Promise<Answer>;
}

/** What a plan would do, not which verb it uses, decides its risk, and so the consent that it needs. */
export type Risk = (typeof RISKS)[number];
export const RISKS = ["routine", "disruptive", "irreversible"] as const;

export interface Target {
  /** Matched against the `protected` setting. A person types the first target's to approve the irreversible. */
  name: string;
  /** The inventory's `ref` for it, by which the preview finds what else is affected. */
  ref?: string;
  /**
   * Differs if another thing takes its name, and does not if it is only altered: a uid. Empty if it does not exist yet.
   * A runbook's step is refused if this is no longer what was approved.
   */
  identity?: string;
  /** What the plan alters of its declared state, which whatever manages it would put back. */
  alters?: "replicas" | "definition";
  /** The plan does not interrupt it, so what rests on it is not affected. */
  keepsRunning?: boolean;
  /** This server runs in it. Such a target is always protected. */
  isSelf?: boolean;
}

export interface Plan<Subject> {
  /** One line that names the change and its target. It is what the person approves. */
  summary: string;
  risk: Risk;
  targets: Target[];
  /** The diff, and what else is affected. */
  preview?: Section[];
  warnings?: string[];
  /** The target's identity and the fields that matter, as JSON. If they differ at confirmation, it is refused. */
  fingerprint: unknown;
  /** Handed to `apply`. */
  subject: Subject;
  /** A call that shows whether the change happened, for when the outcome is unknown. */
  check: string;
  /** JSON that is stored with the plan and comes back as `kept` when it is confirmed. */
  keep?: unknown;
  /** Calls of other tools, which one approval covers at the highest risk among them. */
  steps?: Step[];
  /** If its steps have changes, and none of them has anything to do, neither has the plan. */
  needsChange?: boolean;
}

export interface NothingToDo {
  /** Why: "media/plex already has 2 replicas." */
  nothingToDo: string;
  /** Declared so that a `plan` that may return either still has its subject inferred. */
  subject?: undefined;
}

export interface Outcome extends Answer {
  /** The call that undoes the change, or false if nothing can. */
  undo: string | false;
  /** The change was made, but its effect did not come about. The summary says why. */
  failed?: boolean;
}

export interface ChangeTool<Client, I extends Input = Input, Subject = unknown> extends ToolBase<I> {
  /** `HOMELAB_WRITES` must name this very tool: `all` or its system does not enable it. */
  mustBeNamed?: boolean;
  /** Seconds that `apply` may take. Default 600. */
  applyTimeout?: number;
  /** Changes nothing. It runs for the preview, and again at confirmation to see that the target is as it was. */
  plan(args: ArgumentsOf<I>, context: PlanContext<Client>): Promise<Plan<Subject> | NothingToDo>;
  /** Makes the change, and watches until its effect is real. */
  apply(subject: Exclude<Subject, undefined>, context: ApplyContext<Client>): Promise<Outcome>;
}

export type Tool<Client> = ReadTool<Client> | ChangeTool<Client>;

export interface ToolHelpers<Client> {
  readTool<I extends Input>(tool: ReadTool<Client, I>): Tool<Client>;
  changeTool<I extends Input, Subject>(tool: ChangeTool<Client, I, Subject>): Tool<Client>;
}

/** The helpers that define tools, typed for one plugin's client. */
export function toolsFor<Client>(): ToolHelpers<Client> {
  return { readTool: (tool) => tool as Tool<Client>, changeTool: (tool) => tool as Tool<Client> };
}

export function isChangeTool<Client>(tool: Tool<Client>): tool is ChangeTool<Client> {
  return "plan" in tool;
}
