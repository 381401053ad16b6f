import { expect, test } from "vitest";
import { startCluster } from "../../test/cluster.js";
import { minutesAgo, pod, running, withoutTimes } from "../../test/objects.js";
import { failure } from "../demo/server.js";
import { demoCluster } from "../demo/story.js";

const withSidecar = (app: object, proxy: object, metadata = {}) =>
  pod("a/web", {
    metadata,
    spec: { containers: [{ name: "proxy" }, { name: "app" }] },
    status: { containerStatuses: [running("app", app), running("proxy", proxy)] },
  });
const logs = {
  "a/web/app": ["app is up"],
  "a/web/app/previous": ["FATAL no database"],
  "a/web/proxy": ["proxy is up"],
};
const crash = (minutes: number) => ({
  restartCount: 1,
  lastState: { terminated: { exitCode: 1, finishedAt: minutesAgo(minutes) } },
});

test("a workload's one error is found among its routine lines", async () => {
  const { server } = await startCluster(demoCluster());
  expect(withoutTimes(await server.ask("k8s_logs", { name: "nextcloud" }))).toMatchInlineSnapshot(`
    "Deployment home/nextcloud: read all 401 lines (18Ki, oldest T ago).
    Errors (quoted data):
    > (T ago) ERROR cannot reach postgres://nextcloud:[redacted]@db:5432/nextcloud, retrying
    Other lines (quoted data):
    > (x400 like this) 10.42.0.3 "GET /status.php HTTP/1.1" 200 170
    Last lines, newest T ago (quoted data):
    > 10.42.0.1 "GET /status.php HTTP/1.1" 200 175
    > 10.42.0.2 "GET /status.php HTTP/1.1" 200 176
    > 10.42.0.3 "GET /status.php HTTP/1.1" 200 170"
  `);
});

test("the default container is read, and the others are named", async () => {
  const annotations = { "kubectl.kubernetes.io/default-container": "app" };
  const { server } = await startCluster([withSidecar({}, {}, { annotations })], { logs });
  expect(withoutTimes(await server.ask("k8s_logs", { name: "web" }))).toMatchInlineSnapshot(`
    "Pod a/web (container app): read all 1 line (10B, oldest T ago).
    Last lines, newest T ago (quoted data):
    > app is up
    Other containers: proxy"
  `);
  expect(await server.ask("k8s_logs", { name: "web", container: "proxy" })).toContain("proxy is up");
  expect(await server.ask("k8s_logs", { name: "web", previous: true })).toContain("container app has no previous run");
});

test("a container that has just crashed is chosen, with the run that crashed", async () => {
  const { server } = await startCluster([withSidecar(crash(2), {})], { logs });
  expect(withoutTimes(await server.ask("k8s_logs", { name: "web" }))).toMatchInlineSnapshot(`
    "Pod a/web (container app, previous run ended: exit 1): read all 2 lines (28B, oldest T ago).
    Last lines, newest T ago (quoted data):
    > [previous run] FATAL no database
    > [current run] app is up
    Other containers: proxy"
  `);
  expect(await server.ask("k8s_logs", { name: "web", previous: false })).not.toContain("FATAL");
});

test("last week's crash is not", async () => {
  const { server } = await startCluster([withSidecar(crash(10_000), {})], { logs });
  expect(await server.ask("k8s_logs", { name: "web" })).toContain("proxy is up");
});

test("a failing init container is chosen", async () => {
  const waiting = (reason: string) => ({ ready: false, state: { waiting: { reason } } });
  const status = {
    conditions: [],
    initContainerStatuses: [running("migrate", { ...waiting("CrashLoopBackOff"), ...crash(1) })],
    containerStatuses: [running("app", waiting("PodInitializing"))],
  };
  const objects = [pod("a/web", { spec: { initContainers: [{ name: "migrate" }] }, status })];
  const { server } = await startCluster(objects, { logs: { "a/web/migrate": ["migration 7 failed"] } });
  expect(await server.ask("k8s_logs", { name: "web" })).toMatch(
    /container migrate, last run ended: exit 1[^]*migration 7 failed/,
  );
});

test("a pod that has not started says why", async () => {
  const { server } = await startCluster(demoCluster());
  expect(await server.ask("k8s_logs", { name: "tdarr" })).toMatch(/has no logs: .*Insufficient nvidia.com\/gpu/);
});

const secretive = [
  pod("a/web", {
    spec: {
      containers: [
        {
          name: "app",
          args: ["--api-token=canary-flag"],
          env: [
            { name: "DB_PASS", value: "canary-env" },
            { name: "X", valueFrom: { secretKeyRef: { name: "one", key: "x" } } },
          ],
          envFrom: [{ secretRef: { name: "two" } }, { secretRef: { name: "absent", optional: true } }],
        },
      ],
    },
  }),
  {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { namespace: "a", name: "one" },
    data: { x: btoa("canary-ref"), username: btoa("web-user") },
  },
  {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { namespace: "a", name: "two" },
    data: { SEED: btoa("canary-from\n") },
  },
  {
    apiVersion: "v1",
    kind: "Event",
    metadata: { namespace: "a", name: "web.1" },
    involvedObject: { kind: "Pod", namespace: "a", name: "web" },
    type: "Warning",
    message: "saw canary-flag canary-env canary-ref canary-from as web-user",
  },
];
const leakyLog = { "a/web/app": ["saw canary-flag canary-env canary-ref canary-from as web-user"] };

test.each([
  ["k8s_logs", { name: "web" }],
  ["k8s_describe", { name: "web" }],
  ["k8s_events", { name: "web" }],
  ["k8s_events", {}],
])("%s %j masks the workload's own secrets", async (tool, args) => {
  const { server } = await startCluster(secretive, { logs: leakyLog });
  expect(await server.ask(tool, args)).toContain("saw [redacted] [redacted] [redacted] [redacted] as web-user");
});

test("a role without Secrets still gets logs, with what the spec holds masked", async () => {
  const intercept = (_: Request, url: URL) =>
    url.pathname.includes("/secrets") ? failure(403, "forbidden") : undefined;
  const { server } = await startCluster(secretive, { logs: leakyLog, intercept });
  expect(await server.ask("k8s_logs", { name: "web" })).toContain("saw [redacted] [redacted] ");
});

test("the replicas of an operator's own kind are read together", async () => {
  const metadata = { ownerReferences: [{ kind: "Cluster", name: "postgres", uid: "1", controller: true }] };
  const replicas = [pod("a/postgres-1", { metadata }), pod("a/postgres-2", { metadata })];
  const { server } = await startCluster(replicas, {
    logs: { "a/postgres-1/app": ["primary"], "a/postgres-2/app": ["standby"] },
  });
  const answer = await server.ask("k8s_logs", { name: "postgres" });
  for (const part of ["Pods of a/postgres (2 pods)", "[1] primary", "[2] standby"]) expect(answer).toContain(part);
});
