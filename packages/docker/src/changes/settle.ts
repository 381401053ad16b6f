import { duration, explain, progress, waitUntil } from "@homelab/mcp-core";
import type { Details } from "../api.js";
import type { DockerClient } from "../client.js";
import { findContainer } from "../find.js";
import { examineOne } from "../diagnosis/examine.js";

export interface Settled {
  /** "sonarr is running and healthy after 4s". */
  report: string;
  failed?: boolean;
}

/** Most crashes at start come within this time. */
const STEADY_AFTER = 3000;
const LONGEST_WAIT = 90_000;

/** Watches a container that has just been started until it is steady or has failed. Never throws. */
export async function settle(client: DockerClient, { id, name }: { id: string; name: string }): Promise<Settled> {
  progress(`waiting for ${name}`);
  const start = Date.now();
  const isSettled = ({ State, RestartCount }: Details): boolean => {
    if (State.Status !== "running" || RestartCount > 0) return true;
    return State.Health?.Status ? State.Health.Status !== "starting" : Date.now() - start >= STEADY_AFTER;
  };
  try {
    const { value: details, milliseconds } = await waitUntil(() => client.inspect(id), isSettled, LONGEST_WAIT);
    const { Status, Health, ExitCode } = details.State;
    const after = `after ${duration(Math.max(1000, milliseconds))}`;
    if (Status === "exited" && ExitCode === 0) return { report: `${name} ran and exited 0` };
    if (Status === "running" && details.RestartCount === 0 && Health?.Status !== "unhealthy") {
      if (Health?.Status === "starting")
        return { report: `${name} is running; its health check has not passed ${after}` };
      return { report: `${name} is ${Health?.Status || "running"} ${after}` };
    }
    const all = await client.containers();
    const { fault } = await examineOne(client, findContainer(id, all), all);
    const lapse = Status === "running" ? "crashed and was restarted" : `${Status}, exit ${ExitCode}`;
    return { report: `${name} started, but: ${fault?.problem ?? lapse}`, failed: true };
  } catch (error) {
    return { report: `${name} was started, but could not be watched: ${explain(error)}` };
  }
}

export function joinReports(results: readonly Settled[]): { summary: string; failed: boolean } {
  const failuresFirst = results.toSorted((a, b) => Number(b.failed ?? false) - Number(a.failed ?? false));
  return {
    summary: `${failuresFirst.map(({ report }) => report).join("; ")}.`,
    failed: results.some(({ failed }) => failed),
  };
}
