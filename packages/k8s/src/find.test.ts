import { expect, test } from "vitest";
import { startCluster } from "../test/cluster.js";
import { pod } from "../test/objects.js";

const ownerReferences = [
  { apiVersion: "apps/v1", kind: "ReplicaSet", name: "web-9fcb94548", uid: "1", controller: true },
];

test("a replica's full name is found without listing the workloads", async () => {
  const replica = pod("home/web-9fcb94548-gbtz9", { metadata: { ownerReferences } });
  const logs = { "home/web-9fcb94548-gbtz9/app": ["listening"] };
  const { server, requests } = await startCluster([replica], { logs });
  expect(await server.ask("k8s_logs", { name: "web-9fcb94548-gbtz9", namespace: "home" })).toContain("> listening");
  expect(requests.filter(({ pathname }) => pathname.startsWith("/apis/"))).toEqual([]);
});

test("a workload whose name only looks generated still comes before a pod of that name", async () => {
  const metadata = { namespace: "home", name: "metrics-tsdb2" };
  const spec = { selector: { matchLabels: {} }, template: { spec: { containers: [] } } };
  const deployment = { apiVersion: "apps/v1", kind: "Deployment", metadata, spec, status: {} };
  const { server } = await startCluster([deployment, pod("home/metrics-tsdb2")]);
  expect(await server.ask("k8s_describe", { name: "metrics-tsdb2" })).toMatch(/^Deployment home\/metrics-tsdb2/);
});
