import { expect, test } from "vitest";
import { startCluster } from "../../test/cluster.js";
import { minutesAgo, namespace, pod, withoutTimes } from "../../test/objects.js";
import { failure } from "../demo/server.js";
import { demoCluster } from "../demo/story.js";

const certificate = (name: string, status: string) => ({
  apiVersion: "cert-manager.io/v1",
  kind: "Certificate",
  metadata: { namespace: "web", name, creationTimestamp: minutesAgo(7200) },
  spec: { dnsNames: [`${name}.lab.example`] },
  status: { conditions: [{ type: "Ready", status, reason: "Expired" }] },
});
const podMetrics = {
  apiVersion: "metrics.k8s.io/v1beta1",
  kind: "PodMetrics",
  metadata: { namespace: "web", name: "nginx" },
  containers: [{ usage: { cpu: "250000000n", memory: "1024Ki" } }, { usage: { cpu: "1", memory: "1Mi" } }],
};

test("everything in one namespace", async () => {
  const { server } = await startCluster(demoCluster());
  expect(withoutTimes(await server.ask("k8s_list", { kind: "all", namespace: "dev" }))).toMatchInlineSnapshot(`
    "9 kinds in dev; no statefulsets, daemonsets, cronjobs, jobs.
    Deployments in dev: 2, 2 with problems.
    name | ready | image | age
    gitea | 0/1 | gitea/gitea:1.23.5 | 11d
    woodpecker | 0/1 | woodpeckerci/woodpecker-server:v3.4.0 | 12d
    Pods in dev: 2, 2 with problems.
    pod | status | ready | restarts | age | node
    gitea-jpb7jxs8t-bf6nt | Running, not ready | 1/1 | 0 | 11d | k3s-3
    woodpecker-rdqh8bvsl-czcwx | Running, not ready | 1/1 | 0 | 12d | k3s-3
    Services in dev: 2, 2 with problems.
    name | type | address | ports | endpoints | age
    gitea | ClusterIP | 10.43.0.16 | 3000 | 0/1 ready | 90d
    woodpecker | ClusterIP | 10.43.0.17 | 8000 | 0/1 ready | 90d
    Ingresses in dev: 2.
    name | routes | tls | age
    gitea | gitea.lab.example → gitea:3000 | no | 90d
    woodpecker | woodpecker.lab.example → woodpecker:8000 | no | 90d
    PersistentVolumeClaims in dev: 2.
    name | status | size | class | age
    gitea-data | Bound | 20Gi | local-path | 90d
    woodpecker-data | Bound | 5Gi | local-path | 90d"
  `);
});

test("a kind is found by any spelling that kubectl takes", async () => {
  const { server } = await startCluster(demoCluster());
  for (const kind of ["deploy", "Deployment", "DEPLOYMENTS", "deployments.apps", "deployment.v1.apps"])
    expect(await server.ask("k8s_list", { kind })).toContain("Deployments: 12");
  expect(await server.fail("k8s_list", { kind: "deployments.batch" })).toContain("has no kind");
});

test("a custom resource is found as soon as it is installed, and beside a broken API", async () => {
  const intercept = (_: Request, url: URL) =>
    url.pathname.includes("metrics.k8s.io") ? failure(503, "service unavailable") : undefined;
  const { server, store } = await startCluster([podMetrics], { intercept });
  expect(await server.fail("k8s_list", { kind: "certificates" })).toMatchInlineSnapshot(
    `"This cluster has no kind "certificates". k8s_list kind=crd shows the custom ones. The API metrics.k8s.io/v1beta1 is not answering (service unavailable)."`,
  );
  store.put(certificate("blog", "True"));
  store.put(certificate("shop", "False"));
  expect(await server.ask("k8s_list", { kind: "certificate.cert-manager.io" })).toMatchInlineSnapshot(`
    "Certificates: 2, 1 with problems.
    name | status | age
    web/shop | Ready=False (Expired) | 5d
    web/blog | Ready=True | 5d"
  `);
  expect(await server.ask("k8s_describe", { name: "certificate/shop" })).toMatchInlineSnapshot(`
    "Certificate web/shop, 5d old.
    status: Ready=False (Expired)
    Conditions:
    Ready=False (Expired)
    Fields (quoted data):
    > spec.dnsNames[0]: shop.lab.example
    events: none"
  `);
  expect(await server.fail("k8s_list", { kind: "pods.metrics.k8s.io" })).toContain(
    "metrics.k8s.io/v1beta1 is not answering",
  );
});

test("pods: one that is starting is no problem, and many healthy ones are counted", async () => {
  const starting = { phase: "Pending", conditions: [], containerStatuses: [] };
  const crowd = Array.from({ length: 50 }, (_, index) => pod(`crowd/pod-${index}`));
  const fresh = pod("web/new", { metadata: { creationTimestamp: minutesAgo(0) }, status: starting });
  const { server } = await startCluster([...crowd, fresh, pod("web/stuck", { status: starting })]);
  const answer = await server.ask("k8s_list_pods", { namespace: "all" });
  expect(answer.split("\n").slice(0, 4).join("\n")).toMatchInlineSnapshot(`
    "Pods: 52, 1 with problems.
    pod | status | ready | restarts | age
    web/stuck | Pending | 0/1 | 0 | 5d
    The other 51 by namespace: crowd 50, web 1"
  `);
});

test("pods by age, by label, and by restart", async () => {
  const { server } = await startCluster(demoCluster());
  expect(await server.ask("k8s_list_pods", { namespace: "monitoring", sort: "age" })).toMatchInlineSnapshot(`
    "3 pods in monitoring, oldest first.
    pod | age | node (in every row, status: Running, ready: 1/1, restarts: 0)
    loki-4jcb5v84r-xvlqh | 7d | k3s-2
    prometheus-878zwwtrq-75wgq | 6d | k3s-2
    grafana-tjtj2tnrf-pxt2g | 5d | k3s-1"
  `);
  expect(await server.ask("k8s_list_pods", { selector: "app=nothing" })).toBe("No pods with app=nothing.");
  expect(withoutTimes(await server.ask("k8s_restarted_pods"))).toMatchInlineSnapshot(`
    "Containers that restarted since T ago: 1.
    pod | last restart | ended | restarts ever | now
    home/zigbee2mqtt-5bfr75lnq-d27r8 | T ago | exit 1 | 9 | CrashLoopBackOff
    Next: k8s_logs name=home/zigbee2mqtt-5bfr75lnq-d27r8"
  `);
  expect(await server.ask("k8s_restarted_pods", { since: "1m" })).toMatch(/^No containers that restarted since/);
});

test("nodes, with the one that cannot be measured named", async () => {
  const { server } = await startCluster(demoCluster());
  expect((await server.ask("k8s_nodes")).replace(/for \d+m/, "for T")).toMatchInlineSnapshot(`
    "Nodes: 3, 1 with problems.
    node | status | pressure | cpu used/requested | memory used/requested | disk | pods | address | roles (in every row, version: v1.32.3+k3s1)
    k3s-3 | NotReady for T | unknown | ?/2.5% of 4 | ?/3.1% of 8Gi | - | 2 | 192.0.2.23 | -
    k3s-1 | Ready | none | 10%/6.3% of 4 | 17%/3.9% of 16Gi | 30% of 400Gi | 5 | 192.0.2.21 | control-plane
    k3s-2 | Ready | none | 15%/11% of 4 | 26%/9.4% of 16Gi | 45% of 400Gi | 5 | 192.0.2.22 | -
    Not checked:
    Use on k3s-3: not ready."
  `);
});

test("top reads the kubelets, or metrics-server, or says that neither answered", async () => {
  const demo = await startCluster(demoCluster());
  expect(await demo.server.ask("k8s_top", { namespace: "home" })).toMatchInlineSnapshot(`
    "Measured 2 pods in home.
    most cpu | used
    home/nextcloud-qc8pz6jkb-wdz4x | 85m
    home/home-assistant-ck6n9mdtk-7mrtb | 60m
    most memory | used
    home/nextcloud-qc8pz6jkb-wdz4x | 640Mi
    home/home-assistant-ck6n9mdtk-7mrtb | 520Mi
    most disk | used
    claim home/nextcloud-data | 124Gi, 62% of 200Gi
    claim home/home-assistant-data | 2Gi, 20% of 10Gi
    home/nextcloud-qc8pz6jkb-wdz4x | 64Mi
    home/home-assistant-ck6n9mdtk-7mrtb | 52Mi
    Not checked:
    Use on k3s-3: not ready."
  `);
  const measured = await startCluster([pod("web/nginx"), podMetrics]);
  expect(await measured.server.ask("k8s_top")).toMatch(/web\/nginx \| 1.25\n[^]*web\/nginx \| 2Mi/);
  const blind = await startCluster([namespace("web"), pod("web/nginx")]);
  expect(await blind.server.fail("k8s_top")).toBe(
    "Nothing could be measured. metrics.k8s.io: metrics-server is not installed.",
  );
});
