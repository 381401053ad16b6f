import { clip, count, groupBy, type Timeline } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { conditionsOf, createdAt, eventTime, refOf } from "../model/objects.js";
import { containerStatuses } from "../model/pod-status.js";
import { APP_LISTS, podsByApp } from "../rules/apps.js";
import { subjectOf } from "../rules/finding.js";
import { eventsOf, MINUTE, type Observed } from "../rules/observed.js";
import { describeGaps, observe } from "./observe.js";
import { type Change, rolloutsSince } from "./rollouts.js";

const REACH = "rollouts as far as revisions are kept (10 by default), each container's last restart, scaling about 1h";

export async function changes(client: Cluster, since: Date): Promise<Timeline> {
  const { observed, gaps } = await observe(client, [...APP_LISTS, "revisions", "nodes", "events", "autoscalers"]);
  const unread = gaps.length > 0 ? `; not read: ${describeGaps(gaps).join(", ")}` : "";
  return { events: changesSince(observed, since.getTime()), reach: REACH + unread };
}

export function changesSince(observed: Observed, start: number): Timeline["events"] {
  return [...rolloutsSince(observed, start), ...restarts(observed), ...nodeChanges(observed), ...scalings(observed)]
    .filter(({ time }) => time >= start)
    .map(({ object, time, what }) => ({ time, subject: subjectOf(object), what, about: { ref: refOf(object) } }));
}

/** The latest in each workload. */
function restarts(observed: Observed): Change[] {
  return [...podsByApp(observed)].flatMap(([object, pods]) => {
    const restarted = pods.flatMap(containerStatuses).filter(({ lastState }) => lastState?.terminated);
    const endings = restarted.flatMap(({ lastState }) => lastState?.terminated ?? []);
    const [last] = endings.sort((a, b) => (b.finishedAt ?? "").localeCompare(a.finishedAt ?? ""));
    if (!last) return [];
    const total = restarted.reduce((sum, { restartCount }) => sum + restartCount, 0);
    const why = last.reason === "OOMKilled" ? "an OOM kill" : `exit ${last.exitCode}`;
    return {
      object,
      time: Date.parse(last.finishedAt ?? ""),
      what: `restarted after ${why} (${count(total, "restart")} in all)`,
    };
  });
}

const NODE_EVENTS: Record<string, string> = {
  Rebooted: "rebooted",
  NodeNotSchedulable: "cordoned",
  NodeSchedulable: "uncordoned",
};

function nodeChanges({ nodes, events }: Observed): Change[] {
  // The kubelet puts the node's name where its uid should be.
  const ofNodes = groupBy(
    events.filter(({ involvedObject }) => involvedObject.kind === "Node"),
    ({ involvedObject }) => involvedObject.name,
  );
  return nodes.flatMap((object) => {
    const joined = createdAt(object);
    const transitions = conditionsOf(object).flatMap(({ type, status, lastTransitionTime = "" }) => {
      const time = Date.parse(lastTransitionTime);
      if (type !== "Ready")
        return status === "True" && type.endsWith("Pressure") ? { time, what: `came under ${type}` } : [];
      if (status !== "True") return { time, what: "became not ready" };
      return time > joined + 5 * MINUTE ? { time, what: "became ready" } : [];
    });
    const reported = (ofNodes.get(object.metadata.name) ?? []).flatMap((event) => {
      const what = NODE_EVENTS[event.reason ?? ""];
      return what ? { time: eventTime(event), what } : [];
    });
    return [{ time: joined, what: "joined the cluster" }, ...transitions, ...reported].map((change) => ({
      ...change,
      object,
    }));
  });
}

function scalings(observed: Observed): Change[] {
  const automatic = observed.autoscalers.flatMap((object) =>
    eventsOf(observed, object)
      .filter(({ reason }) => reason === "SuccessfulRescale")
      .map((event) => ({ object, time: eventTime(event), what: `scaled: ${clip(event.message ?? "", 120)}` })),
  );
  const deliberate = observed.deployments.flatMap((object) => {
    const steps = eventsOf(observed, object).flatMap((event) => {
      const [, set, from, to] =
        /^Scaled \w+ replica set (\S+) (?:from (\d+) )?to (\d+)/.exec(event.message ?? "") ?? [];
      return set ? { set, time: eventTime(event), what: `scaled ${from ? `from ${from} ` : ""}to ${to}` } : [];
    });
    // A rollout also scales, but two ReplicaSets in turn, and a new one as soon as it is made.
    const isRollout = ({ set, time }: (typeof steps)[number]): boolean =>
      steps.some((other) => other.set !== set && Math.abs(other.time - time) < MINUTE) ||
      observed.replicaSets.some((made) => made.metadata.name === set && Math.abs(time - createdAt(made)) < 2000);
    return steps.filter((step) => !isRollout(step)).map(({ time, what }) => ({ object, time, what }));
  });
  return [...automatic, ...deliberate];
}
