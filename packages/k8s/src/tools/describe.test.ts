import { expect, test } from "vitest";
import { startCluster } from "../../test/cluster.js";
import { namespace, pod, withoutTimes } from "../../test/objects.js";
import { demoCluster } from "../demo/story.js";

test("a workload is shown through its pod in trouble", async () => {
  const { server } = await startCluster(demoCluster());
  const answer = withoutTimes(await server.ask("k8s_describe", { name: "zigbee2mqtt" }));
  expect(answer.replace(/\| \d+m \|/, "| T |")).toMatchInlineSnapshot(`
    "Deployment home/zigbee2mqtt, T old.
    ready: 0/1
    revision: 2
    labels: app=zigbee2mqtt
    pod | status | ready | restarts | age | node
    zigbee2mqtt-5bfr75lnq-d27r8 | CrashLoopBackOff | 0/1 | 9 (T ago) | T | k3s-1
    storage: no persistent volume
    Of pod zigbee2mqtt-5bfr75lnq-d27r8:
    Container zigbee2mqtt:
    state: CrashLoopBackOff
    last run: exit 1, T ago
    image: koenkk/zigbee2mqtt:2.0.0
    ports: 8080
    requests: cpu 50m, memory 128Mi
    readiness: TCP :8080
    env: TZ=Europe/Berlin
    env, values hidden: ZIGBEE2MQTT_CONFIG_MQTT_PASSWORD
    Events:
    last | object | reason | message
    T ago | Pod zigbee2mqtt-5bfr75lnq-d27r8 | Warning BackOff x24 | "Back-off restarting failed container zigbee2mqtt"
    T ago | Deployment zigbee2mqtt | ScalingReplicaSet | "Scaled up replica set of zigbee2mqtt from 0 to 1"
    Next: k8s_logs name=home/zigbee2mqtt"
  `);
});

test.each([
  ["grafana", "Deployment monitoring/grafana"],
  ["monitoring/grafana", "Deployment monitoring/grafana"],
  ["svc/grafana", "Service monitoring/grafana"],
  ["k8s:Ingress/monitoring/grafana", "Ingress monitoring/grafana"],
  ["Home Assistant", "Deployment home/home-assistant"],
  ["argocd", "Namespace argocd"],
  ["zigbee", "Deployment home/zigbee2mqtt"],
  ["pod/loki", "Pod monitoring/loki-"],
  ["k3s-2", "Node k3s-2"],
])("%s is the %s", async (name, expected) => {
  const { server } = await startCluster(demoCluster());
  expect((await server.ask("k8s_describe", { name })).slice(0, expected.length)).toBe(expected);
});

test("a name in two namespaces is listed, and a namespace may be called like a kind", async () => {
  const { server } = await startCluster([namespace("services"), pod("services/db"), pod("shop/db")]);
  expect(await server.fail("k8s_describe", { name: "db" })).toBe('"db" matches 2: services/db, shop/db. Name one.');
  expect(await server.ask("k8s_describe", { name: "services/db" })).toContain("Pod services/db");
});

test("the events of a pod that is gone are still found", async () => {
  const { server, store } = await startCluster(demoCluster());
  const gone = store.list(store.kinds[0]!, "media")[0]!;
  store.remove(gone);
  expect(await server.ask("k8s_events", { name: "tdarr" })).toContain("FailedScheduling x36");
  expect(await server.ask("k8s_events", { name: gone.metadata.name })).toContain("FailedScheduling x36");
  expect(await server.ask("k8s_events", { name: "tdarr", since: "1m" })).toMatch(
    /^No events for Deployment media\/tdarr since/,
  );
});

test("a manifest keeps a ConfigMap's text and a Secret's keys", async () => {
  const { server } = await startCluster(demoCluster());
  expect(await server.ask("k8s_manifest", { name: "cm/grafana-ini" })).toMatchInlineSnapshot(`
    "ConfigMap monitoring/grafana-ini.
    YAML (quoted data):
    > apiVersion: v1
    > kind: ConfigMap
    > metadata:
    >   name: grafana-ini
    >   namespace: monitoring
    > data:
    >   grafana.ini: |
    >     [server]
    >     root_url = https://grafana.lab.example
    >     [smtp]
    >     user = grafana
    >     password = [redacted]"
  `);
  expect(await server.ask("k8s_manifest", { name: "gitea", kind: "secret" })).toMatchInlineSnapshot(`
    "Secret dev/gitea.
    YAML (quoted data):
    > apiVersion: v1
    > kind: Secret
    > metadata:
    >   name: gitea
    >   namespace: dev
    > type: Opaque
    > data:
    >   GITEA__security__SECRET_KEY: "[redacted]""
  `);
});

test("a namespace's name gives its pods and their events", async () => {
  const { server } = await startCluster(demoCluster());
  expect(await server.ask("k8s_describe", { name: "media" })).toMatch(/tdarr-.* Pending[^]*FailedScheduling/);
  expect(await server.ask("k8s_events", { name: "media" })).toContain("FailedScheduling");
});
