import { causeIn, explain, groupBy, quote, redact } from "@homelab/mcp-core";
import type { Details } from "../api.js";
import type { DockerClient } from "../client.js";
import { type Container, sharesNetwork } from "../container.js";
import { type Happening, readEvents } from "../events.js";
import { lastLines } from "../logs.js";
import { networkOwner } from "../relations.js";
import { maskOwnSecrets } from "../secrets.js";
import { Moment } from "./memory.js";
import { EVENTS_USED, type Fault, faultOf, type Observed } from "./rules.js";

export interface Examined {
  container: Container;
  /** Absent when the list alone shows that it is well. This call's redactor knows its secrets only if it is at fault. */
  details?: Details;
  fault?: Fault;
}

export interface Examination {
  readonly examined: readonly Examined[];
  readonly gaps: string[];
}

const RECENT = 60 * 60_000;
/** An engine that runs jobs can hold thousands of stopped containers. */
const MOST_INSPECTED = 300;
const MOST_LOGS_READ = 30;
const LINES_FOR_CAUSE = 60;
/** Some log drivers write a run's last lines after it has ended. */
const LOG_IS_COMPLETE_AFTER = 60_000;

/** Finds what is wrong with these containers, inspecting only those that a list just taken leaves in doubt. */
export async function examine(
  client: DockerClient,
  containers: readonly Container[],
  all: readonly Container[],
): Promise<Examination> {
  const moment = client.memory.momentOf(all);
  const key = containers.map(({ id }) => id).join();
  const known = moment.examinations.get(key);
  if (known) {
    // The rest of this call's answer, such as an alert's text, may repeat them.
    for (const { details, fault } of known) if (details && fault) maskOwnSecrets(details.Config);
    return { examined: known.map((each, at) => ({ ...each, container: containers[at] as Container })), gaps: [] };
  }

  // Podman's list does not say that a container is unhealthy.
  const inspectsAll = containers.length === 1 || (await client.isPodman());
  const { examined, gaps, hasUnreadLog } = await examineAt(client, moment, containers, all, inspectsAll);
  // Only this call's redactor knows the secrets of all those at fault.
  for (const { fault } of examined) if (fault) fault.problem = redact(fault.problem);
  if (gaps.length === 0 && !hasUnreadLog) moment.examinations.set(key, examined);
  return { examined, gaps };
}

/** One container, read afresh. From here on, its own secrets are masked in this call's answer. */
export async function examineOne(
  client: DockerClient,
  container: Container,
  all: readonly Container[],
): Promise<Examined> {
  const [examined = { container }] = (await examineAt(client, new Moment(), [container], all, true)).examined;
  if (examined.details) maskOwnSecrets(examined.details.Config);
  return examined;
}

async function examineAt(
  client: DockerClient,
  moment: Moment,
  containers: readonly Container[],
  all: readonly Container[],
  inspectsAll: boolean,
): Promise<Examination & { hasUnreadLog: boolean }> {
  const gaps: string[] = [];
  const noteGap = (what: string) => (error: unknown) => void gaps.push(`${what} (${explain(error)})`);
  // A socket proxy may allow containers and not events.
  const events = await moment.read("events", () => eventsById(client)).catch(noteGap("events"));
  const eventsOf = ({ id }: Container): Happening[] => events?.get(id) ?? [];
  const doubtful = containers
    .filter((container) => inspectsAll || !isPlainlyWell(container, eventsOf(container)))
    .sort((a, b) => suspicionOf(b) - suspicionOf(a) || b.created - a.created);
  if (doubtful.length > MOST_INSPECTED)
    gaps.push(`the ${doubtful.length - MOST_INSPECTED} containers that are least likely to be at fault`);
  const chosen = new Set(doubtful.slice(0, MOST_INSPECTED));

  const inspect = (container?: Container): Promise<Details | undefined> | undefined =>
    container && client.inspectAt(moment, container.id).catch(noteGap(container.name));
  let logsRead = 0;
  let hasUnreadLog = false;
  const noteUnreadLog = (): string => {
    hasUnreadLog = true;
    return ", log not readable";
  };
  const examined = await Promise.all(
    containers.map(async (container): Promise<Examined> => {
      if (!chosen.has(container)) return { container };
      const [details, owner] = await Promise.all([inspect(container), inspect(networkOwner(container, all))]);
      if (!details) return { container };
      const fault = maskedFaultOf({ container, details, owner, all, events: eventsOf(container) });
      if (fault?.asksLog && logsRead++ < MOST_LOGS_READ)
        fault.problem += await causeInLog(client, moment, details).catch(noteUnreadLog);
      return { container, details, fault };
    }),
  );
  return { examined, gaps, hasUnreadLog };
}

/** Every known secret slows every line of an answer, so only those of a container at fault are learnt. */
function maskedFaultOf(observed: Observed): Fault | undefined {
  if (!faultOf(observed)) return undefined;
  maskOwnSecrets(observed.details.Config);
  // Again, because a rule may have cut its quotation in the middle of a secret.
  return faultOf(observed);
}

async function eventsById(client: DockerClient): Promise<Map<string, Happening[]>> {
  const { events } = await readEvents(client, new Date(Date.now() - RECENT), EVENTS_USED);
  return groupBy(events, ({ id }) => id);
}

/** No rule finds fault with a container that has been up for a minute, unless one of these signs is there. */
function isPlainlyWell(container: Container, events: Happening[]): boolean {
  return (
    /^Up (?:About an?|\d+) (?:minute|hour|day|week|month|year)s?(?: \(healthy\))?$/.test(container.status) &&
    !sharesNetwork(container) &&
    !events.some(({ action }) => action === "oom" || action === "die")
  );
}

function suspicionOf({ state, status }: Container): number {
  if (status.startsWith("Exited (0)")) return 0;
  if (state === "created") return 1;
  return state === "exited" ? 2 : 3;
}

async function causeInLog(client: DockerClient, moment: Moment, details: Details): Promise<string> {
  const { Status, StartedAt, FinishedAt } = details.State;
  // Of a run that has ended, only its own lines count. A new run has yet to reach the fault.
  const since = Status === "running" ? undefined : new Date(Date.parse(StartedAt) - 1000);
  const read = (): Promise<string | undefined> =>
    moment.read(`cause ${details.Id}`, async () => causeIn(await lastLines(client, details, LINES_FOR_CAUSE, since)));
  const isOver = Status === "exited" && Date.now() - Date.parse(FinishedAt) > LOG_IS_COMPLETE_AFTER;
  const cause = await (isOver ? client.memory.causeOfEndedRun(details, read) : read());
  return cause ? `: ${quote(cause)}` : ", nothing logged";
}
