import { expect, test } from "vitest";
import { clusterObject, object } from "../../test/faults/objects.js";
import { loadCapture, observedOf } from "../../test/fixtures/captured.js";
import { entitiesOf } from "./inventory.js";

function inventoryOf(change: (objects: any[]) => unknown = () => {}) {
  const { objects, now } = loadCapture();
  change(objects);
  const entities = entitiesOf(observedOf(objects, now));
  const get = (ref: string) => entities.find((entity) => entity.ref.startsWith(`k8s:${ref}`))!;
  const linksOf = (ref: string) => get(ref).needs?.map(({ relation, to }) => `${relation} ${Object.values(to)}`);
  return { entities, get, linksOf };
}

test("every link leads to an entity, and no ref repeats", () => {
  const { entities } = inventoryOf();
  const refs = new Set(entities.map(({ ref }) => ref));
  expect(refs.size).toBe(entities.length);
  expect(entities.flatMap(({ needs = [] }) => needs).filter(({ to }) => !refs.has(to.ref as string))).toEqual([]);
});

test("leads from each kind of route to the node", () => {
  const { get, linksOf } = inventoryOf();
  for (const route of ["Ingress/faults/web", "HTTPRoute/faults/web", "IngressRoute/faults/no-middleware"]) {
    expect(get(route).identity?.url).toEqual([`${route.split("/")[2]}.lab.example`]);
    expect(linksOf(route)).toEqual(["routes to k8s:Service/faults/web"]);
  }
  expect(linksOf("Service/faults/web")).toEqual(["routes to k8s:Deployment/faults/web"]);
  expect(linksOf("Deployment/faults/web")).toEqual([`has ${get("Pod/faults/web-").ref}`]);
  expect(linksOf("Pod/faults/web-")).toEqual(["runs on k8s:Node/pve1-k8s-1"]);
  expect(get("Node/pve1-k8s-1")).toMatchObject({
    layer: "platform",
    isDown: false,
    identity: { uuid: expect.any(String), ip: ["10.77.0.1"] },
  });
  expect(linksOf("Ingress/faults/unissued")).toContain("uses k8s:Certificate/faults/unissued");
  expect(linksOf("Service/faults/scaled-down")).toEqual(["routes to k8s:Deployment/faults/scaled-down"]);
});

test("a volume is stored on its node, its server or its Longhorn volume", () => {
  const volume = (name: string, spec: object) => clusterObject("v1", "PersistentVolume", name, { spec });
  const { get, linksOf } = inventoryOf((objects) =>
    objects.push(
      volume("nfs", { nfs: { server: "192.0.2.40" } }),
      volume("smb", { csi: { volumeAttributes: { source: "//nas.lab.example/media" } } }),
      volume("replicated", { csi: { volumeHandle: "faulted" } }),
    ),
  );
  expect(get("PersistentVolumeClaim/faults/full").holdsData).toBe(true);
  expect(linksOf("PersistentVolumeClaim/faults/full")).toEqual(["stored on k8s:PersistentVolume/faults-full"]);
  expect(["faults-full", "nfs", "smb", "replicated"].flatMap((name) => linksOf(`PersistentVolume/${name}`))).toEqual([
    "stored on k8s:Node/pve1-k8s-1",
    "stored on 192.0.2.40",
    "stored on nas.lab.example",
    "stored on k8s:Volume/faults/faulted",
  ]);
});

test("autoscalers and Flux manage what they own", () => {
  const labels = { "helm.toolkit.fluxcd.io/name": "chart", "helm.toolkit.fluxcd.io/namespace": "faults" };
  const { get } = inventoryOf((objects) =>
    objects.push(object("apps/v1", "Deployment", "charted", { metadata: { labels } })),
  );
  expect(get("HelmRelease/faults/chart").manages).toEqual([{ ref: "k8s:Deployment/faults/charted" }]);
  expect(get("HorizontalPodAutoscaler/faults/no-metrics")).toMatchObject({
    managesOnly: "replicas",
    manages: [{ ref: "k8s:Deployment/faults/web" }],
  });
});

test("a LoadBalancer on a node's own address is known by its port only", () => {
  const status = { loadBalancer: { ingress: [{ ip: "10.77.0.1" }, { ip: "192.0.2.80" }] } };
  const { get } = inventoryOf((objects) =>
    objects.push(object("v1", "Service", "edge", { spec: { ports: [{ port: 443 }] }, status })),
  );
  expect(get("Service/faults/edge").identity).toEqual({
    ip: ["192.0.2.80"],
    endpoint: ["10.77.0.1:443", "192.0.2.80:443"],
  });
});
