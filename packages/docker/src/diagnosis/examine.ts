import { causeIn, currentScope, explain, quote, withDeadline } from "@homelab/mcp-core";
import type { Details } from "../api.js";
import { type DockerClient, ignoreMissing } from "../client.js";
import { type Container, networkOwner, sharesNetwork } from "../container.js";
import { readEvents } from "../events.js";
import { lastLines } from "../logs.js";
import { type Fault, faultOf } from "./rules.js";

export interface Examined {
  container: Container;
  /** Absent when the list alone shows that it is well. */
  details?: Details;
  fault?: Fault;
}

export interface Examination {
  examined: Examined[];
  gaps: string[];
}

const RECENT = 60 * 60_000;
/** An engine that runs jobs can hold thousands of stopped containers. */
const MOST_INSPECTED = 300;
const MOST_LOGS_READ = 30;
const LINES_FOR_CAUSE = 60;
const LONGEST_STEP = 20_000;

/** Finds what is wrong with these containers, inspecting only those that the list leaves in doubt. */
export async function examine(
  client: DockerClient,
  containers: readonly Container[],
  all: readonly Container[] = containers,
): Promise<Examination> {
  const gaps: string[] = [];
  const noteGap = (what: string) => (error: unknown) => void gaps.push(`${what} (${explain(error)})`);
  // A socket proxy may allow containers and not events.
  const recent = await inHalfTheTime(() => readEvents(client, new Date(Date.now() - RECENT))).catch(noteGap("events"));
  const events = recent?.events ?? [];
  const hadOom = ({ id }: Container): boolean => events.some((event) => event.id === id && event.action === "oom");
  const doubtful = containers
    .filter((container) => containers.length === 1 || hadOom(container) || !isPlainlyWell(container))
    .sort((a, b) => Number(a.state === "exited") - Number(b.state === "exited") || b.created - a.created);
  if (doubtful.length > MOST_INSPECTED) gaps.push(`the ${doubtful.length - MOST_INSPECTED} oldest containers`);
  const chosen = new Set(doubtful.slice(0, MOST_INSPECTED));

  const inspect = (container?: Container): Promise<Details | undefined> | undefined =>
    container &&
    inHalfTheTime(() => client.inspect(container.id))
      .catch(ignoreMissing)
      .catch(noteGap(container.name));
  let logsRead = 0;
  const examined = await Promise.all(
    containers.map(async (container): Promise<Examined> => {
      if (!chosen.has(container)) return { container };
      const [details, owner] = await Promise.all([inspect(container), inspect(networkOwner(container, all))]);
      if (!details) return { container };
      const fault = faultOf({ container, details, owner, all, events: events.filter(({ id }) => id === container.id) });
      if (fault?.asksLog && logsRead++ < MOST_LOGS_READ) fault.problem += await causeInLog(client, details);
      return { container, details, fault };
    }),
  );
  return { examined, gaps };
}

/** A container that hangs on a dead mount blocks every request about it, and must not cost the whole answer. */
function inHalfTheTime<T>(work: () => Promise<T>): Promise<T> {
  return withDeadline("The engine", Math.min(LONGEST_STEP, (currentScope().deadline - Date.now()) / 2), work);
}

function isPlainlyWell(container: Container): boolean {
  return (
    /^Up \d+ (?:hours|days|weeks|months|years)(?: \(healthy\))?$/.test(container.status) && !sharesNetwork(container)
  );
}

async function causeInLog(client: DockerClient, details: Details): Promise<string> {
  // Of a run that has ended, only its own lines count. A new run has yet to reach the fault.
  const since = details.State.Status === "running" ? undefined : new Date(Date.parse(details.State.StartedAt) - 1000);
  try {
    const cause = causeIn(await inHalfTheTime(() => lastLines(client, details, LINES_FOR_CAUSE, since)));
    return cause ? `: ${quote(cause)}` : ", nothing logged";
  } catch {
    return ", log not readable";
  }
}
