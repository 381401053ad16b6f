import { ago, type Answer, callOf, list, type Row, timeArgument } from "@homelab/mcp-core";
import * as z from "zod";
import type { Cluster } from "../client.js";
import { createdAt, pathOf } from "../model/objects.js";
import { containerStatuses, podStatus } from "../model/pod-status.js";
import type { ContainerStatus, Pod } from "../model/types.js";
import { describeExit, isPodInTrouble, podRow, workloadNameOf } from "../views/pods.js";
import {
  describeScope,
  filterOf,
  namespaceArgument,
  namespaceIn,
  readTool,
  type Scope,
  selectorArgument,
} from "./shared.js";

const ORDERS = {
  age: { label: "oldest first", key: createdAt },
  newest: { label: "newest first", key: (pod: Pod) => -createdAt(pod) },
  restarts: { label: "most restarts first", key: (pod: Pod) => -podStatus(pod).restarts },
  name: { label: "by name", key: () => 0 },
};
const SORTED_SHOWN = 20;

export const listPods = readTool({
  name: "k8s_list_pods",
  description: "Kubernetes pods, problems first: status, restarts, age, node.",
  keywords: "get pods running crashloop crashing pending failing oldest",
  featured: true,
  input: {
    namespace: namespaceArgument,
    selector: selectorArgument,
    sort: z.enum(["age", "newest", "restarts", "name"]).optional().describe("age is oldest first"),
  },
  async run({ namespace, selector, sort }, { client }) {
    return podList(client, { namespace: await namespaceIn(client, namespace), selector }, sort);
  },
});

export async function podList(client: Cluster, scope: Scope, sort?: keyof typeof ORDERS): Promise<Answer> {
  const pods = await client.list("Pod", filterOf(scope));
  if (pods.length === 0) await client.checkNamespace(scope.namespace);
  const what = `pods${describeScope(client, "Pod", scope)}`;
  const toRow = (pod: Pod): Row => podRow(pod, scope.namespace ? pod.metadata.name : pathOf(pod));
  if (!sort || pods.length === 0) {
    const group = scope.namespace
      ? { by: "workload", of: workloadNameOf }
      : { by: "namespace", of: ({ metadata }: Pod) => metadata.namespace ?? "" };
    return list(what, pods, toRow, { isProblem: isPodInTrouble, group, few: scope.namespace ? 40 : 25 });
  }
  const { label, key } = ORDERS[sort];
  const sorted = pods
    .map((pod) => ({ pod, rank: key(pod) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ pod }) => pod);
  const rest = sorted.slice(SORTED_SHOWN);
  return {
    summary: `${pods.length} ${what}, ${label}.`,
    sections: [{ rows: sorted.slice(0, SORTED_SHOWN).map(toRow) }],
    more:
      rest.length > 0 ? { what: `the other ${rest.length}`, sections: () => [{ rows: rest.map(toRow) }] } : undefined,
  };
}

export const restartedPods = readTool({
  name: "k8s_restarted_pods",
  description: "Pods whose containers restarted lately, and how each run ended.",
  keywords: "restarts crashed oom killed flapping recently last hour",
  input: { since: timeArgument().optional().describe("Default 1h"), namespace: namespaceArgument },
  async run({ since = new Date(Date.now() - 3_600_000), namespace: given }, { client }) {
    const namespace = await namespaceIn(client, given);
    const pods = await client.list("Pod", { namespace });
    if (pods.length === 0) await client.checkNamespace(namespace);
    const restarts = pods
      .flatMap((pod) =>
        containerStatuses(pod).flatMap((status) =>
          status.restartCount > 0 ? { pod, status, time: restartedAt(status) } : [],
        ),
      )
      .filter(({ time }) => time >= since.getTime())
      .sort((a, b) => b.time - a.time);
    const what = `containers${describeScope(client, "Pod", { namespace })} that restarted since ${ago(since)}`;
    const answer = list(what, restarts, ({ pod, status, time }) => ({
      pod: pathOf(pod),
      container: containerStatuses(pod).length > 1 ? status.name : undefined,
      "last restart": ago(time),
      ended: describeExit(status.lastState?.terminated),
      "restarts ever": status.restartCount,
      now: podStatus(pod).status,
    }));
    return { ...answer, next: restarts[0] && [callOf("k8s_logs", { name: pathOf(restarts[0].pod) })] };
  },
});

function restartedAt({ state, lastState }: ContainerStatus): number {
  const started = state?.running?.startedAt ?? state?.terminated?.startedAt;
  return Date.parse(started ?? lastState?.terminated?.finishedAt ?? "");
}
