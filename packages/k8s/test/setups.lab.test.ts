// Kubeconfig set-ups, logs and freshness against a real cluster.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { type AddressInfo, connect, createServer as createTcpServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createServer as createTlsServer } from "node:tls";
import { startTestServer } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { startCluster } from "./cluster.js";
import { pod } from "./objects.js";
import { k8s } from "../src/index.js";

const NAMESPACE = `reading-${process.pid}`;
const kubectl = (args: string, input?: string) =>
  execFileSync("kubectl", ["-n", NAMESPACE, ...args.split(" ")], { encoding: "utf8", input });
const folder = mkdtempSync(join(tmpdir(), "k8s-lab-"));
const admin = JSON.parse(kubectl("config view --raw --minify -o json"));
const [cluster, user] = [admin.clusters[0].cluster, admin.users[0].user];
const api = new URL(cluster.server);
let files = 0;

function kubeconfig(changes: { cluster?: object; user?: object; namespace?: string }): string {
  const file = join(folder, `config-${files++}`);
  const config = {
    "current-context": "own",
    contexts: [{ name: "own", context: { cluster: "own", user: "own", namespace: changes.namespace } }],
    clusters: [{ name: "own", cluster: { ...cluster, ...changes.cluster } }],
    users: [{ name: "own", user: changes.user ?? user }],
  };
  writeFileSync(file, JSON.stringify(config));
  return file;
}

async function start(KUBECONFIG = kubeconfig({})) {
  const server = await startTestServer({ plugins: [k8s], env: { KUBECONFIG } });
  onTestFinished(() => server.close());
  return server;
}

const RUNNING = "web | Running | 2/2";

async function podsThrough(KUBECONFIG: string) {
  return (await start(KUBECONFIG)).ask("k8s_list_pods", { namespace: NAMESPACE });
}

/** Passes connections on to the API server, on a loopback address that its certificate does not name. */
function relay() {
  const open: Socket[] = [];
  const server = createTcpServer((near) => {
    const far = connect(Number(api.port), api.hostname);
    open.push(near, far);
    near
      .on("error", () => {})
      .pipe(far.on("error", () => {}))
      .pipe(near);
  });
  onTestFinished(() => {
    server.close();
    for (const socket of open) socket.destroy();
  });
  return {
    open,
    async listen(port = 0) {
      await once(server.listen(port, "127.0.0.2"), "listening");
      return (server.address() as AddressInfo).port;
    },
    close: () => once(server.close(), "close"),
  };
}
const through = (port: number) =>
  kubeconfig({ cluster: { server: `https://127.0.0.2:${port}`, "tls-server-name": "localhost" } });

beforeAll(async () => {
  const container = (name: string, script: string) => ({
    name,
    image: "lab/busybox:1",
    command: ["sh", "-c", `${script}; exec sleep 3600`],
    envFrom: [{ secretRef: { name: "web" } }],
  });
  const web = {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "web" },
    spec: {
      terminationGracePeriodSeconds: 0,
      initContainers: [{ ...container("proxy", "echo proxy is up"), restartPolicy: "Always" }],
      containers: [container("app", String.raw`printf '\033[31mred\033[0m \377\000bytes\n'; echo seeded with $SEED`)],
    },
  };
  kubectl(`create namespace ${NAMESPACE}`);
  await vi.waitFor(() => kubectl("get serviceaccount default"), { timeout: 60_000, interval: 500 });
  kubectl("create secret generic web --from-literal=SEED=canary-from-secret");
  kubectl("apply -f -", JSON.stringify(web));
  kubectl("create role reader --verb=get,list --resource=pods,pods/log");
  kubectl(`create rolebinding reader --role=reader --serviceaccount=${NAMESPACE}:default`);
  kubectl("wait --for=condition=Ready pod/web --timeout=120s");
});

afterAll(() => {
  kubectl(`delete namespace ${NAMESPACE} --wait=false`);
  rmSync(folder, { recursive: true });
});

test("two files and a missing third", async () => {
  const [contexts, users] = [join(folder, "contexts"), join(folder, "users")];
  writeFileSync(contexts, JSON.stringify({ ...admin, users: [] }));
  writeFileSync(users, JSON.stringify({ users: admin.users, clusters: admin.clusters }));
  expect(await podsThrough([contexts, users, join(folder, "missing")].join(":"))).toContain(RUNNING);
});

test("a relative certificate path", async () => {
  mkdirSync(join(folder, "certs"));
  writeFileSync(join(folder, "certs/ca.crt"), Buffer.from(cluster["certificate-authority-data"], "base64"));
  expect(
    await podsThrough(
      kubeconfig({ cluster: { "certificate-authority-data": undefined, "certificate-authority": "certs/ca.crt" } }),
    ),
  ).toContain(RUNNING);
});

test("a client certificate, from relative files or embedded as k3s writes it", async () => {
  const request =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=me -addext subjectAltName=IP:127.0.0.1 -keyout me.key -out me.crt";
  execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "ignore" });
  const [key, cert] = [readFileSync(join(folder, "me.key")), readFileSync(join(folder, "me.crt"))];
  // The lab's API server trusts no client CA, so TLS ends here, in front of the in-memory one.
  const behind = new URL(
    (await startCluster([pod("a/web")], { logs: { "a/web/app": key.toString().split("\n").slice(2, 4) } })).url,
  );
  const front = createTlsServer({ key, cert, ca: cert, requestCert: true }, (near) => {
    near
      .on("error", () => {})
      .pipe(connect(Number(behind.port), behind.hostname).on("error", () => {}))
      .pipe(near);
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void front.close());
  const own = {
    server: `https://127.0.0.1:${(front.address() as AddressInfo).port}`,
    "certificate-authority-data": cert.toString("base64"),
  };
  for (const credentials of [
    { "client-certificate": "me.crt", "client-key": "me.key" },
    { "client-certificate-data": cert.toString("base64"), "client-key-data": key.toString("base64") },
  ]) {
    const server = await start(kubeconfig({ cluster: own, user: credentials }));
    expect(await server.ask("k8s_logs", { name: "web" })).toMatch(/\n> \[redacted\]\n> \[redacted\]$/);
  }
  expect(await (await start(kubeconfig({ cluster: own, user: {} }))).fail("k8s_list_pods")).toContain("context own");
});

test("an exec plugin beside the kubeconfig", async () => {
  writeFileSync(join(folder, "login"), `#!/bin/sh\necho '${JSON.stringify({ status: { token: user.token } })}'`, {
    mode: 0o755,
  });
  expect(
    await podsThrough(
      kubeconfig({ user: { exec: { apiVersion: "client.authentication.k8s.io/v1", command: "./login" } } }),
    ),
  ).toContain(RUNNING);
});

test("tls-server-name, on a connection that is kept", async () => {
  const { open, listen } = relay();
  const port = await listen();
  const unnamed = await start(kubeconfig({ cluster: { server: `https://127.0.0.2:${port}` } }));
  expect(await unnamed.fail("k8s_list_pods")).toContain("untrusted certificate");
  const server = await start(through(port));
  for (let call = 0; call < 30; call++) await server.ask("k8s_logs", { name: "pod/web", namespace: NAMESPACE });
  expect(open.length / 2).toBeLessThan(15);
});

test("proxy-url", async () => {
  const tunnels: string[] = [];
  const proxy = createServer().on("connect", (request, near: Socket) => {
    tunnels.push(request.url ?? "");
    const far = connect(Number(api.port), api.hostname, () => near.write("HTTP/1.1 200 OK\r\n\r\n"));
    near
      .on("error", () => {})
      .pipe(far.on("error", () => {}))
      .pipe(near);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  expect(
    await podsThrough(
      kubeconfig({ cluster: { "proxy-url": `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` } }),
    ),
  ).toContain(RUNNING);
  expect(tunnels).toContain(api.host);
});

test("a SOCKS proxy-url", async () => {
  const ports: number[] = [];
  const proxy = createTcpServer(async (near) => {
    await once(
      near.on("error", () => {}),
      "data",
    );
    near.write(Buffer.from([5, 0]));
    const [request] = await once(near, "data");
    ports.push(request.readUInt16BE(request.length - 2));
    near.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    near.pipe(connect(Number(api.port), api.hostname).on("error", () => {})).pipe(near);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const url = `socks5://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  expect(await podsThrough(kubeconfig({ cluster: { "proxy-url": url } }))).toContain(RUNNING);
  expect(ports).toContain(Number(api.port));
});

test("insecure-skip-tls-verify, and an unknown authority without it", async () => {
  const unknown = { "certificate-authority-data": undefined };
  expect(await (await start(kubeconfig({ cluster: unknown }))).fail("k8s_list_pods")).toContain(
    "untrusted certificate",
  );
  expect(await podsThrough(kubeconfig({ cluster: { ...unknown, "insecure-skip-tls-verify": true } }))).toContain(
    RUNNING,
  );
});

test("a user who acts as another, in its groups", async () => {
  const asReader = { ...user, as: `system:serviceaccount:${NAMESPACE}:default` };
  const reader = await start(kubeconfig({ user: asReader }));
  expect(await reader.fail("k8s_list", { kind: "nodes" })).toContain("403");
  const admin = await start(kubeconfig({ user: { ...asReader, "as-groups": ["other", "system:masters"] } }));
  expect(await admin.ask("k8s_list", { kind: "nodes" })).toContain("Ready");
});

test("an http:// server", async () => {
  const proxy = spawn("kubectl", ["proxy", "--port=0"]);
  onTestFinished(() => void proxy.kill());
  const [line] = await once(proxy.stdout, "data");
  const server = `http://${/127\.0\.0\.1:\d+/.exec(String(line))?.[0]}`;
  expect(
    await podsThrough(kubeconfig({ cluster: { server, "certificate-authority-data": undefined }, user: {} })),
  ).toContain(RUNNING);
});

test("a user limited to the pods of one namespace, without watch", async () => {
  const server = await start(
    kubeconfig({ user: { token: kubectl("create token default").trim() }, namespace: NAMESPACE }),
  );
  expect(await server.ask("k8s_list_pods")).toContain(
    `Pods in ${NAMESPACE} (this user may not list all namespaces): 1.`,
  );
  expect(await server.ask("k8s_logs", { name: "web", container: "proxy" })).toContain("proxy is up");
  expect(await server.ask("k8s_describe", { name: "web" })).toContain("events: could not be read");
  expect(await server.fail("k8s_list_pods", { namespace: "default" })).toMatch(/403.*cannot list resource "pods"/);
  expect(await server.fail("k8s_logs", { name: "wev" })).toContain("Did you mean web?");
  kubectl("label pod web seen=yes");
  await sleep(1000);
  expect(await server.ask("k8s_list_pods", { selector: "seen=yes" })).toContain("web | Running");
});

test("a server that starts while its cluster is down", async () => {
  const { listen, close } = relay();
  const port = await listen();
  await close();
  const server = await start(through(port));
  expect(await server.fail("k8s_list_pods")).toContain("connection refused");
  await listen(port);
  expect(await server.ask("k8s_list_pods", { namespace: NAMESPACE })).toContain("web | Running");
});

test("logs of a pod with a sidecar, colours, binary bytes and a secret", async () => {
  const answer = await (await start()).ask("k8s_logs", { name: `${NAMESPACE}/web` });
  expect(answer.split("\n").slice(2)).toEqual(["> red bytes", "> seeded with [redacted]", "Other containers: proxy"]);
});

test("a repeated search follows a log that grows, and one whose container restarts", async () => {
  const script = "seq 2000; until [ -e /tmp/stop ]; do sleep 0.2; done";
  const containers = [{ name: "app", image: "lab/busybox:1", command: ["sh", "-c", script] }];
  const spec = { terminationGracePeriodSeconds: 0, containers };
  const namespace = NAMESPACE;
  kubectl("apply -f -", JSON.stringify({ apiVersion: "v1", kind: "Pod", metadata: { name: "talker" }, spec }));
  onTestFinished(() => void kubectl("delete pod talker"));
  kubectl("wait --for=condition=Ready pod/talker --timeout=120s");
  const server = await start();
  const searchShows = (words: RegExp) =>
    vi.waitFor(
      async () =>
        expect(
          await server.ask("k8s_logs", { name: "pod/talker", namespace, search: "added", previous: false }),
        ).toMatch(words),
      { timeout: 60_000, interval: 300 },
    );
  await searchShows(/all 2000 lines.*none with/);
  kubectl("exec -i talker -- sh", "echo added >/proc/1/fd/1");
  await searchShows(/all 2001 lines.*; 1 with/);
  kubectl("exec -i talker -- sh", "(sleep 1; touch /tmp/stop) >/dev/null 2>&1 &");
  await searchShows(/all 2000 lines.*none with/);
});

test("a change made with kubectl shows within a second", async () => {
  const server = await start();
  for (const name of ["one", "two", "three"]) {
    expect(await server.ask("k8s_list", { kind: "cm", namespace: NAMESPACE })).not.toContain(`\n${name}`);
    kubectl(`create configmap ${name}`);
    await sleep(1000);
    expect(await server.ask("k8s_list", { kind: "cm", namespace: NAMESPACE })).toContain(`\n${name}`);
  }
});

test("a custom resource has the columns that its definition gives", async () => {
  const group = `${NAMESPACE}.example`;
  const version = {
    name: "v1",
    served: true,
    storage: true,
    schema: { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
    additionalPrinterColumns: ["Colour", "Password"].map((name) => ({
      name,
      type: "string",
      jsonPath: `.spec.${name}`,
    })),
  };
  const spec = {
    group,
    scope: "Namespaced",
    names: { kind: "Lamp", plural: "lamps", shortNames: ["lmp"] },
    versions: [version],
  };
  const definition = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `lamps.${group}` },
    spec,
  };
  kubectl("create -f -", JSON.stringify(definition));
  onTestFinished(() => void kubectl(`delete crd lamps.${group}`));
  kubectl(`wait --for=condition=Established crd/lamps.${group}`);
  const lamp = {
    apiVersion: `${group}/v1`,
    kind: "Lamp",
    metadata: { name: "desk" },
    spec: { Colour: "red", Password: "canary-lamp" },
  };
  kubectl("apply -f -", JSON.stringify(lamp));
  const server = await start();
  expect(await server.ask("k8s_list", { kind: "lmp" })).toMatch(
    /^Lamps: 1.\nname \| colour \| age\n.*\/desk \| red \| \d+s$/,
  );
  for (const tool of ["k8s_describe", "k8s_manifest"])
    expect(await server.ask(tool, { name: "lamp/desk" })).toMatch(/Password: "?\[redacted/);
  expect(await server.ask("k8s_list", { kind: "crd" })).toContain(`lamps.${group}`);
});
