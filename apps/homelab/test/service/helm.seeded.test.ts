import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { planIn } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { buildImage, IMAGE, IMAGE_NAME, removeImage } from "./image.js";
import { connect, PATIENTLY, ROOT, run, scratch, startService, TOKEN, untilOk } from "./service.js";

const NAMESPACE = "chart-test";
const [NODE, GATEWAY] = ["10.77.0.1", "10.78.0.1"];
const SLOW = 300_000;
const kubectl = (...args: string[]) => run("kubectl", ["--namespace", NAMESPACE, ...args]);
const helm = (...args: string[]) => run("helm", ["--namespace", NAMESPACE, ...args]);

/** Installs or upgrades the chart, and gives its pod's URL. */
async function install(values: Record<string, any> = {}): Promise<string> {
  // The lab has no kube-proxy, so neither the API server's Service nor ours has a working address.
  const env = { KUBERNETES_SERVICE_HOST: NODE, KUBERNETES_SERVICE_PORT: 6443, ...values.env };
  const file = write({ image: IMAGE, persistence: { storageClass: NAMESPACE }, ...values, env });
  await helm("upgrade", "--install", "homelab-mcp", join(ROOT, "deploy/helm"), "--values", file);
  await kubectl("rollout", "status", "deployment/homelab-mcp", "--timeout=150s");
  const selector = "--selector=app.kubernetes.io/name=homelab-mcp";
  const address = await kubectl("get", "pods", selector, "-o=jsonpath={.items[0].status.podIP}");
  await routeToNode(address);
  const url = `http://${address}:8080`;
  await untilOk(`${url}/healthz`);
  return url;
}

/** Runs a program where it sees the lab's own /run, which holds containerd's socket and the pods' networks. */
function onNode(...command: string[]): Promise<string> {
  const labPid = readFileSync(join(process.env.LAB_STATE!, "pid"), "utf8").trim();
  return run("nsenter", ["--target", labPid, "--mount", ...command]);
}

/** The lab's pods have a route only to each other. */
async function routeToNode(podAddress: string): Promise<void> {
  for (const name of (await onNode("ls", "/run/netns")).split("\n")) {
    const ip = (...args: string[]) => onNode("nsenter", `--net=/run/netns/${name}`, "ip", ...args);
    // Another pod may end in the meantime.
    const isOurs = (await ip("address").catch(() => "")).includes(` ${podAddress}/`);
    if (isOurs) await ip("route", "replace", NODE, "via", GATEWAY);
  }
}

function write(document: object): string {
  const file = join(scratch(), "document.json");
  writeFileSync(file, JSON.stringify(document));
  return file;
}

let url: string;

beforeAll(async () => {
  await buildImage();
  const archive = join(scratch(), "image.tar");
  await run("docker", ["save", "--output", archive, IMAGE_NAME]);
  await removeImage();
  await onNode("ctr", "--namespace=k8s.io", "images", "import", archive);

  await kubectl("create", "namespace", NAMESPACE);
  await kubectl("label", "namespace", NAMESPACE, "pod-security.kubernetes.io/enforce=restricted");
  await kubectl("create", "secret", "generic", "homelab-mcp", `--from-literal=HOMELAB_TOKEN=${TOKEN}`);
  const path = scratch();
  await run("chown", ["1000:1000", path]);
  const spec = {
    storageClassName: NAMESPACE,
    capacity: { storage: "1Gi" },
    accessModes: ["ReadWriteOnce"],
    hostPath: { path },
  };
  await kubectl(
    "create",
    "-f",
    write({ apiVersion: "v1", kind: "PersistentVolume", metadata: { name: NAMESPACE }, spec }),
  );
  url = await install();
}, SLOW);

afterAll(async () => {
  await helm("uninstall", "homelab-mcp", "--ignore-not-found");
  await kubectl("delete", "namespace", NAMESPACE);
  await kubectl("delete", "persistentvolume", NAMESPACE);
}, SLOW);

/** Each problem's subject and cause, without the counts and ages that move between two runs. */
const problemsIn = (overview: string) =>
  overview
    .split("\n")
    .filter((line) => line.startsWith("- "))
    .map((line) => line.replace(/\d+[dhms]?/g, ""))
    .sort();

test("under its read-only role, the chart finds the same nine problems as a local run", { timeout: SLOW }, async () => {
  const local = await connect("current", (await startService({ HOMELAB_OFF: "docker" })).url);
  const installed = await connect("current", url);
  await vi.waitFor(
    async () => {
      const [expected, found] = await Promise.all([local.call("lab_overview"), installed.call("lab_overview")]);
      expect(problemsIn(found)).toEqual(problemsIn(expected));
      expect(problemsIn(found)).toHaveLength(9);
    },
    { ...PATIENTLY, interval: 2000 },
  );
});

test("the role has no Secrets, no way into a pod, and no write", async () => {
  const may = (right: string) =>
    kubectl("auth", "can-i", ...right.split(" "), `--as=system:serviceaccount:${NAMESPACE}:homelab-mcp`).catch(
      ({ stdout }) => stdout.trim(),
    );
  const denied = [
    "get secrets",
    "list secrets",
    "get nodes --subresource=proxy",
    "get pods --subresource=exec",
    "get pods --subresource=proxy",
    "get services --subresource=proxy",
    "patch deployments",
    "delete pods",
  ];
  for (const right of denied) expect([right, await may(right)]).toEqual([right, "no"]);
  expect(await may("get pods --subresource=log")).toBe("yes");
});

test("tools that need more rights say which", async () => {
  const { call } = await connect("1.x", url);
  expect(await call("k8s_top")).toContain("nodes/proxy");
  expect(await call("k8s_list", { kind: "secrets" })).toMatch(/list.*secrets/);
  expect(await call("k8s_logs", { name: "monitoring/alertmanager" })).toContain("slack-ops");
});

test(
  "the role for changes holds only in its namespaces, and state outlives an upgrade",
  { timeout: SLOW },
  async () => {
    const token = await kubectl(
      "exec",
      "deployment/homelab-mcp",
      "--",
      "homelab-mcp",
      "token",
      "add",
      "ops",
      "writes=k8s",
    );
    const pod = {
      metadata: { labels: { app: "idle" } },
      spec: {
        terminationGracePeriodSeconds: 0,
        securityContext: { runAsNonRoot: true, runAsUser: 1000, seccompProfile: { type: "RuntimeDefault" } },
        containers: [
          {
            name: "idle",
            image: "lab/busybox:1",
            securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } },
          },
        ],
      },
    };
    const spec = { replicas: 0, selector: { matchLabels: { app: "idle" } }, template: pod };
    await kubectl(
      "create",
      "-f",
      write({ apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "idle" }, spec }),
    );
    const upgraded = await install({
      env: { HOMELAB_WRITES: "k8s" },
      rbac: { changes: { enabled: true, namespaces: [NAMESPACE] } },
      ingress: { host: "mcp.lab.example" },
      networkPolicy: { egress: [{ ports: [{ port: 6443 }] }] },
    });
    const { call } = await connect("1.x", upgraded, { token });
    await call("lab_confirm", planIn(await call("k8s_scale", { name: "idle", replicas: 1 })));
    await call("lab_confirm", planIn(await call("k8s_restart", { name: "idle" })));
    const state = "-o=jsonpath={.status.readyReplicas} {.spec.template.metadata.annotations}";
    expect(await kubectl("get", "deployment/idle", state)).toMatch(/^1 .*restartedAt/);

    const elsewhere = (...args: string[]) => run("kubectl", ["--namespace=default", ...args]);
    await elsewhere("create", "deployment", NAMESPACE, "--image=lab/busybox:1", "--replicas=0");
    onTestFinished(async () => void (await elsewhere("delete", "deployment", NAMESPACE)));
    const outside = await call("k8s_scale", { name: `default/${NAMESPACE}`, replicas: 1 });
    const refusal = outside.includes("\nplan: ") ? await call("lab_confirm", planIn(outside)) : outside;
    expect(refusal).toMatch(/patch.*deployments/);
    expect(await call("k8s_restart", { name: "deployment/homelab-mcp", namespace: NAMESPACE })).toMatch(
      /protected|runs in/,
    );
  },
);
