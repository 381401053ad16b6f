import type { TestServer } from "@homelab/mcp-core/testing";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { IDLE, useNamespace } from "./changes/lab.js";
import { attempt } from "./changes/steps.js";
import {
  claim,
  definition,
  deployment,
  IMAGE,
  jobSpec,
  object,
  podSpec,
  REAL_NODE,
  sh,
  workload,
} from "./faults/objects.js";
import { apply, kubectl } from "./faults/plant.js";

const { namespace, env, at, get, run, addApp, start } = useNamespace("changes");
const group = `${namespace}.lab.example`;
let server: TestServer;

beforeAll(async () => void (server = await start({ env: { HOMELAB_TIMEOUT: "60" } })));
afterAll(() => {
  kubectl(`delete --ignore-not-found --wait=false namespace/${namespace}-new crd/lamps.${group}`);
  kubectl(`delete --ignore-not-found node/${namespace}-a node/${namespace}-b`);
});

async function change(tool: string, args: Record<string, unknown>) {
  const text = await attempt(server, tool, args);
  expect(text).not.toMatch(/canary-|Y2FuYXJ5/);
  return text;
}

const ready = (what: string) => run(`rollout status ${what} --timeout=120s`);
const podsOf = (app: string) => get(`pods -l app=${app}`).items.filter((pod: any) => !pod.metadata.deletionTimestamp);
const manifestOf = (...objects: object[]) => objects.map((each) => JSON.stringify(each)).join("\n---\n");

describe.concurrent("against a real cluster", () => {
  test("scale, restart a workload, and restart and delete a pod", async () => {
    addApp("web");
    expect(await change("k8s_scale", { name: at("web"), replicas: 2 })).toMatch(/2\/2 ready[^]*Undo: .*replicas=1/);
    expect(await change("k8s_scale", { name: at("web"), replicas: 1 })).toContain("1/1 ready");
    const [first] = podsOf("web");
    expect(await change("k8s_restart", { name: at("web") })).toContain("1/1 ready");
    const [second] = podsOf("web");
    expect(second.metadata.uid).not.toBe(first.metadata.uid);
    const restarted = await change("k8s_restart", { name: at(second.metadata.name) });
    const [third] = podsOf("web");
    expect(restarted).toContain(`${third.metadata.name} is ready`);
    expect(await change("k8s_delete", { name: at(third.metadata.name) })).toMatch(/disruptive[^]* is ready/);
    expect(await change("k8s_delete", { name: at("web") })).toMatch(/irreversible[^]*gone/);
    expect(() => get("deployment web")).toThrow("NotFound");
  });

  test.each(["Deployment", "DaemonSet"])("a %s stuck on a bad image says so, and rolls back", async (kind) => {
    const name = kind.toLowerCase();
    apply([workload(kind, at(name), IDLE, { nodeSelector: REAL_NODE })]);
    ready(`${kind}/${name}`);
    const stuck = await change("k8s_set_image", { name: at(name), image: "localhost/App::1" });
    expect(stuck).toMatch(/but it is stuck.*App::1[^]*Undo: k8s_set_image .*image=lab\/busybox:1/);
    expect(await change("k8s_rollback", { name: at(name) })).toMatch(/back to revision 1: 1\/1 ready[^]*revision=2/);
    expect(get(`${kind}/${name}`).spec.template.spec.containers[0].image).toBe(IMAGE);
  });

  test("a patch that makes the app crash gives the cause, and its undo works", async () => {
    const container = { env: [{ name: "DB_PASSWORD", value: "canary-env-1" }] };
    addApp("crash", {}, container);
    const containers = [{ name: "app", ...sh("echo fatal: no database with $DB_PASSWORD; exit 3") }];
    ready("deployment/crash");
    const text = await change("k8s_patch", {
      name: at("crash"),
      patch: { spec: { template: { spec: { containers } } } },
    });
    expect(text).toMatch(/it is stuck.*exit 3.*no database[^]*Undo: k8s_rollback/);
    expect(await change("k8s_rollback", { name: at("crash") })).toContain("1/1 ready");
  });

  test("a StatefulSet that keeps its broken pod after a rollback names the way on", async () => {
    apply([workload("StatefulSet", at("set"), IDLE)]);
    ready("statefulset/set");
    expect(await change("k8s_set_image", { name: at("set"), image: "localhost/App::1" })).toContain("it is stuck");
    expect(await change("k8s_rollback", { name: at("set") })).toContain(`Next: k8s_restart name=Pod/${at("set-0")}`);
    expect(await change("k8s_restart", { name: at("set-0") })).toContain("set-0 is ready");
  });

  test("a scale-down that deletes claims is irreversible", async () => {
    const spec = {
      replicas: 1,
      persistentVolumeClaimRetentionPolicy: { whenScaled: "Delete" },
      volumeClaimTemplates: [{ metadata: { name: "data" }, spec: claim("data", "none").spec }],
    };
    apply([workload("StatefulSet", at("db"), IDLE, {}, spec)]);
    run("wait --for=create pvc/data-db-0 pod/db-0");
    const text = await change("k8s_scale", { name: at("db"), replicas: 0 });
    expect(text).toMatch(/irreversible[^]*data-db-0[^]*cannot be undone/);
    run("wait --for=delete pvc/data-db-0 --timeout=90s");
  });

  test("apply makes a namespace, a kind and what needs them, then updates, then finds nothing to do", async () => {
    const own = `${namespace}-new`;
    const secret = (value: string) => object("v1", "Secret", `${own}/db`, { stringData: { plain: value } });
    const app = deployment(`${own}/app`, IDLE);
    const lamp = object(`${group}/v1`, "Lamp", `${own}/desk`, { spec: { level: 1 } });
    const kind = { ...definition(group, "v1", "Lamp"), metadata: { name: `lamps.${group}` } };
    const rest = [app, lamp, kind, { apiVersion: "v1", kind: "Namespace", metadata: { name: own } }];
    const misspelt = manifestOf({ ...app, spec: { ...app.spec, replcas: 2 } }, ...rest.slice(1));
    expect(await server.fail("k8s_apply", { manifest: misspelt })).toContain("replcas");
    expect(await change("k8s_apply", { manifest: manifestOf(secret("canary-1"), ...rest) })).toContain("1/1 ready");
    const manifest = manifestOf(secret("canary-2"), ...rest);
    expect(await change("k8s_apply", { manifest })).toMatch(/irreversible[^]*data.plain changes/);
    expect(kubectl(`-n ${own} get secret db -o jsonpath={.data.plain}`)).toBe(btoa("canary-2"));
    expect(await server.ask("k8s_apply", { manifest })).toContain("Nothing to do");
    expect(await change("k8s_patch", { name: `lamps.${group}/${own}/desk`, patch: "spec: {level: 2}" })).toContain(
      "1 → 2",
    );
    const back = { name: `Lamp.${group}/${own}/desk`, type: "merge", patch: '{"spec":{"level":1}}' };
    expect(await change("k8s_patch", back)).toContain(`Undo: k8s_patch name=${back.name} type=merge`);
    expect(await change("k8s_delete", { name: `crd/lamps.${group}` })).toMatch(/irreversible[^]*Lamp x1[^]*gone/);
  });

  test("apply takes over what kubectl made, from its own output", async () => {
    addApp("taken", { replicas: 0 });
    ready("deployment/taken");
    const manifest = run("get deployment taken -o yaml").replace("revisionHistoryLimit: 10", "revisionHistoryLimit: 3");
    expect(await change("k8s_apply", { manifest })).toContain("spec.revisionHistoryLimit: 10 → 3");
    expect(get("deployment taken").spec.revisionHistoryLimit).toBe(3);
  });

  test("refusals name the field and quote no value", async () => {
    const container = { env: [{ name: "PLAIN", value: "canary-env-2" }] };
    addApp("strict", { replicas: 0 }, container);
    apply([
      object("v1", "Secret", at("kept"), { stringData: { a: "canary-kept" } }),
      object("v1", "Pod", at("fixed"), { spec: podSpec(container, { schedulingGates: [{ name: "lab/never" }] }) }),
    ]);
    const number = deployment(at("other"), { env: [{ name: "PIN", value: 90817263 }] });
    const containers = [{ name: "app", env: [{ name: "PLAIN", value: "canary-env-3" }] }];
    for (const [tool, args, reason] of [
      ["k8s_patch", { name: at("strict"), patch: "spec: {replcas: 2}" }, 'unknown field "spec.replcas"'],
      ["k8s_patch", { name: at("strict"), patch: [{ op: "add", path: "/spec/x", value: 1 }] }, "unknown field"],
      ["k8s_patch", { name: at("strict"), patch: "spec: {selector: {matchLabels: {app: b}}}" }, "immutable"],
      ["k8s_patch", { name: at("kept"), patch: "data: {b: canary-raw!}" }, "base64"],
      ["k8s_patch", { name: at("fixed"), patch: { spec: { containers } } }, "may not change"],
      ["k8s_apply", { manifest: manifestOf(number) }, "expected string"],
      ["k8s_apply", { manifest: manifestOf(deployment(`${namespace}x/a`)) }, `Did you mean ${namespace}`],
    ] as const) {
      const text = await server.fail(tool, args);
      expect(text).toContain(reason);
      expect(text).not.toMatch(/canary-|Y2FuYXJ5|90817263/);
    }
  });

  test.each([
    ["good", "echo saved", /succeeded/],
    ["bad", "echo error: repository is locked; exit 1", /it failed.*repository is locked/],
  ])("run a %s CronJob", async (name, script, expected) => {
    const spec = { schedule: "0 0 1 1 *", suspend: true, jobTemplate: { spec: jobSpec(sh(script)) } };
    apply([object("batch/v1", "CronJob", at(name), { spec })]);
    expect(await change("k8s_run_cronjob", { name: at(name) })).toMatch(expected);
    expect(run("get jobs -o name").match(new RegExp(`/${name}-manual-`, "g"))).toHaveLength(1);
  });

  test("exec passes words as they are, masks secrets and is bounded", async () => {
    apply([object("v1", "Secret", at("login"), { stringData: { WORD: "canary-exec-1" } })]);
    addApp("shell", {}, { envFrom: [{ secretRef: { name: "login" } }] });
    ready("deployment/shell");
    const exec = (command: string[], more = {}) => change("k8s_exec", { name: at("shell"), command, ...more });
    expect(await exec(["touch", "/a b;$c&d+"])).toContain("exit 0, no output");
    expect(run("exec deployment/shell -- ls /")).toContain("a b;$c&d+");
    expect(await exec(["sh", "-c", "echo got $WORD >&2; exit 4"])).toMatch(/exit 4[^]*> got \[redacted\]/);
    expect(await exec(["nonesuch"])).toContain("executable file not found");
    expect(await exec(["sleep", "20"], { seconds: 3 })).toContain("stopped reading after 3s");
    expect(await exec(["seq", "200000"])).toContain("stopped reading after 256Ki");
  });

  // These nodes have no kubelet, so their pods have no grace period, and the test reports their status.
  function addNode(suffix: string, pods: Record<string, { metadata?: object; spec?: object }>) {
    const nodeName = `${namespace}-${suffix}`;
    const taints = [{ key: "lab/no-kubelet", effect: "NoSchedule" }];
    apply([{ apiVersion: "v1", kind: "Node", metadata: { name: nodeName }, spec: { taints } }]);
    const node = JSON.parse(kubectl(`get node ${nodeName} -o json`));
    for (const [name, { metadata, spec }] of Object.entries(pods)) {
      const own = podSpec(IDLE, {
        nodeName,
        terminationGracePeriodSeconds: 0,
        automountServiceAccountToken: false,
        ...spec,
      });
      const resolved = JSON.parse(JSON.stringify(metadata ?? {}).replace("NODE_UID", node.metadata.uid));
      apply([object("v1", "Pod", at(name), { metadata: resolved, spec: own })]);
    }
    return nodeName;
  }

  test("cordon, uncordon and drain", async () => {
    const daemon = workload("DaemonSet", at("agent"), IDLE, {
      nodeName: `${namespace}-a`,
      terminationGracePeriodSeconds: 0,
      tolerations: [{ operator: "Exists" }],
    });
    const ownerReferences = [
      { apiVersion: "v1", kind: "Node", name: `${namespace}-a`, uid: "NODE_UID", controller: true },
    ];
    const name = addNode("a", {
      bare: { spec: { volumes: [{ name: "scratch", emptyDir: {} }] } },
      static: { metadata: { annotations: { "kubernetes.io/config.mirror": "x" }, ownerReferences } },
    });
    apply([daemon]);
    await expect.poll(() => podsOf("agent").length, { timeout: 60_000, interval: 1000 }).toBe(1);
    const isCordoned = () => get(`node ${name}`).spec.unschedulable;
    await change("k8s_cordon", { name });
    expect(isCordoned()).toBe(true);
    await change("k8s_uncordon", { name });
    expect(isCordoned()).toBeUndefined();
    expect(await server.fail("k8s_drain", { name })).toContain("force=true deleteEmptyDirData=true");
    const text = await change("k8s_drain", { name, force: true, deleteEmptyDirData: true });
    expect(text).toMatch(/irreversible[^]*1\/1 pods evicted[^]*k8s_uncordon/);
    expect(isCordoned()).toBe(true);
    expect(run(`get pods --field-selector spec.nodeName=${name} -o name`)).toMatch(/^pod\/agent-\w+\npod\/static\n$/);
  });

  test("a drain stops at a disruption budget", async () => {
    const name = addNode("b", { guarded: { metadata: { labels: { app: "guarded" } } } });
    run(
      'patch pod guarded --subresource=status -p {"status":{"phase":"Running","conditions":[{"type":"Ready","status":"True"}]}}',
    );
    run("create pdb guarded --selector=app=guarded --min-available=1");
    run("wait pdb/guarded --for=jsonpath={.status.currentHealthy}=1");
    expect(await change("k8s_drain", { name, force: true })).toMatch(
      /stuck: 0\/1 pods evicted.*guarded allows no disruption/,
    );
    expect(podsOf("guarded")).toHaveLength(1);
  });
});

test("none of that left a secret in the audit trail", () => {
  const trail = readFileSync(join(env.HOMELAB_STATE_DIR, "audit.jsonl"), "utf8");
  expect(trail).toContain("k8s_apply");
  expect(trail).not.toContain("canary-");
});
