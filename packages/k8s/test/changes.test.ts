import { serveStandIn, startTestServer, planIn } from "@homelab/mcp-core/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseManifest } from "../src/changes/documents.js";
import { allOf } from "../src/demo/controllers.js";
import { demoCluster } from "../src/demo/story.js";
import { writableServer } from "../src/demo/writes.js";
import { k8s } from "../src/index.js";
import { attempt, steady } from "./changes/steps.js";

async function setUp(env: Record<string, string> = {}) {
  const store = demoCluster();
  const api = writableServer(store);
  const closing = new AbortController();
  const faults: { intercept?(request: Request): Response | undefined } = {};
  const url = await serveStandIn(
    { ...api, fetch: (request) => faults.intercept?.(request) ?? api.fetch(request) },
    closing.signal,
  );
  const settings = { K8S_URL: url, K8S_CONTEXT: "demo", HOMELAB_WRITES: "all,k8s_exec", ...env };
  const server = await startTestServer({ plugins: [k8s], env: settings });
  onTestFinished(() => server.close().finally(() => closing.abort()));
  const run = async (tool: string, args: Record<string, unknown>) => {
    const text = await attempt(server, tool, args);
    expect(text).not.toContain("canary-");
    return steady(text);
  };
  const find = (kind: any, prefix: string): any =>
    allOf(store, kind).find((each: any) => each.metadata.name.startsWith(prefix));
  return { server, store, run, find, faults };
}

test("the demo's changes work through --demo itself", async () => {
  const server = await startTestServer({ plugins: [k8s], demo: true, env: { HOMELAB_WRITES: "all,k8s_exec" } });
  onTestFinished(() => server.close());
  expect((await server.change("k8s_exec", { name: "grafana", command: ["echo", "a b"] })).result).toContain("> a b");
});

test("scale, seen by the next read", async () => {
  const { run, server } = await setUp();
  await server.ask("k8s_list", { kind: "deployments", namespace: "argocd" });
  expect(await run("k8s_scale", { name: "argocd-server", replicas: 3 })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: disruptive.
    spec.replicas: 1 → 3
    summary: Scale Deployment argocd/argocd-server from 1 to 3

    Scaled Deployment argocd/argocd-server to 3: 3/3 ready.
    Undo: k8s_scale name=Deployment/argocd/argocd-server replicas=1"
  `);
  expect(await server.ask("k8s_list", { kind: "deployments", namespace: "argocd" })).toContain("3/3");
  expect(await server.ask("k8s_scale", { name: "argocd-server", replicas: "3" })).toContain("already has 3 replicas");
});

test("a restart that does not help says why, and a rollback skips that revision", async () => {
  const { run } = await setUp();
  expect(await run("k8s_restart", { name: "zigbee2mqtt" })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: disruptive.
    Replaces 1 pod: it is down until the new ones are ready.
    summary: Restart Deployment home/zigbee2mqtt

    Restarted Deployment home/zigbee2mqtt, but it is stuck: 0/1 ready. zigbee2mqtt-…: crash loop x1, exit 1: "z2m: Error: cannot open adapter /dev/ttyUSB0: no valid USB adapter found, set serial.adapter"
    Next: k8s_logs name=home/zigbee2mqtt-… container=zigbee2mqtt"
  `);
  expect(await run("k8s_rollback", { name: "zigbee2mqtt" })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: disruptive.
    - spec.template.metadata.annotations.kubectl.kubernetes.io/restartedAt
    spec.template.spec.containers[zigbee2mqtt].image: koenkk/zigbee2mqtt:2.0.0 → koenkk/zigbee2mqtt:1.42.0
    summary: Roll Deployment home/zigbee2mqtt back to revision 1

    Rolled Deployment home/zigbee2mqtt back to revision 1: 1/1 ready.
    Undo: k8s_rollback name=Deployment/home/zigbee2mqtt revision=3"
  `);
});

test("restart one pod", async () => {
  const { run, find } = await setUp();
  expect(await run("k8s_restart", { name: find("Pod", "loki").metadata.name })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: disruptive.
    Impact: resting on it: the only replica of monitoring/loki.
    The pod is deleted, and ReplicaSet loki-4jcb5v84r replaces it.
    summary: Restart Pod monitoring/loki-…

    Restarted Pod monitoring/loki-…: loki-… is ready.
    This cannot be undone."
  `);
});

test("set an image that Helm owns", async () => {
  const { run, find, server } = await setUp();
  find("Deployment", "loki").metadata.annotations["meta.helm.sh/release-name"] = "logs";
  expect(await server.fail("k8s_set_image", { name: "loki", image: "3.5.0" })).toContain("repository:tag");
  expect(await run("k8s_set_image", { name: "loki", image: "grafana/loki:9" })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: disruptive.
    Warning: Helm release logs owns this, and its next upgrade may put it back.
    containers[loki].image: grafana/loki:3.4.2 → grafana/loki:9
    summary: Set the image of Deployment monitoring/loki to grafana/loki:9

    Set Deployment monitoring/loki to grafana/loki:9: 1/1 ready.
    Undo: k8s_set_image name=Deployment/monitoring/loki container=loki image=grafana/loki:3.4.2"
  `);
});

test("an autoscaler and Flux are each named once", async () => {
  const { server, store, find } = await setUp();
  const labels = { "kustomize.toolkit.fluxcd.io/name": "apps", "kustomize.toolkit.fluxcd.io/namespace": "monitoring" };
  Object.assign((find("Deployment", "loki").metadata.labels = {}), labels);
  const metadata = { name: "apps", namespace: "monitoring" };
  store.put({ apiVersion: "kustomize.toolkit.fluxcd.io/v1", kind: "Kustomization", metadata });
  const spec = { scaleTargetRef: { kind: "Deployment", name: "loki" }, maxReplicas: 4 };
  store.put({ apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata, spec });
  const warnings = async (tool: string, args: object) =>
    (await server.ask(tool, { name: "loki", ...args })).match(/Warning.*/g);
  expect(await warnings("k8s_scale", { replicas: 2 })).toEqual([expect.stringContaining("autoscaler apps")]);
  expect(await warnings("k8s_set_image", { image: "loki:9" })).toEqual([expect.stringContaining("Kustomization apps")]);
});

test("apply creates a namespace and what is in it, and says when it takes the context's", async () => {
  const { run } = await setUp();
  const manifest = `
    {apiVersion: v1, kind: Secret, metadata: {name: db, namespace: shop}, stringData: {plain: canary-new-1}}
    ---
    {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: notes}, data: {colour: blue}}`;
  expect(await run("k8s_apply", { manifest })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: disruptive.
    Warning: No namespace is given for ConfigMap default/notes, so the context's is used: default.
    Warning: What depends on another new object can be validated in full only when it is applied.
    Create Namespace shop
    Create Secret shop/db
    + data.plain: [redacted]
    Create ConfigMap default/notes
    + data.colour: blue
    summary: Apply a manifest: create Namespace shop, Secret shop/db, ConfigMap default/notes

    Applied: created Namespace shop, Secret shop/db, ConfigMap default/notes.
    Undo: k8s_delete name=ConfigMap/default/notes; k8s_delete name=Namespace/shop"
  `);
});

test("patch, and overwriting a Secret is irreversible", async () => {
  const { run } = await setUp();
  expect(await run("k8s_patch", { name: "cronjob/restic", patch: { spec: { suspend: true } } })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: disruptive.
    + spec.suspend: true
    summary: Patch CronJob backup/restic: + spec.suspend: true

    Patched CronJob backup/restic.
    Undo: k8s_patch name=CronJob/backup/restic type=merge patch="{\\"spec\\":{\\"suspend\\":null}}""
  `);
  const patch = "stringData: {RESTIC_PASSWORD: canary-new-2}";
  expect(await run("k8s_patch", { name: "secret/restic", patch })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: irreversible.
    Warning: Secret backup/restic loses the present value of RESTIC_PASSWORD; no copy is kept.
    data.RESTIC_PASSWORD changes (its values are hidden)
    summary: Patch Secret backup/restic: data.RESTIC_PASSWORD changes (its values are hidden)

    Patched Secret backup/restic.
    This cannot be undone."
  `);
});

test("a patch cannot copy a secret to where it is shown", async () => {
  const { server } = await setUp();
  const patch = [{ op: "copy", from: "/data/RESTIC_PASSWORD", path: "/metadata/annotations/x" }];
  expect(await server.fail("k8s_patch", { name: "secret/restic", patch })).toContain("add, remove, replace");
});

test("delete takes its risk from what is lost, and never guesses the kind", async () => {
  const { run, server, find } = await setUp();
  expect(await server.fail("k8s_delete", { name: "grafana" })).toContain("Service/monitoring/grafana");
  expect(await server.ask("k8s_delete", { name: find("Pod", "loki").metadata.name })).toContain("risk: disruptive");
  expect(await server.ask("k8s_delete", { name: "loki-data" })).toMatch(/irreversible[^]*is erased[^]*in use/);
  expect(await run("k8s_delete", { name: "namespace/dev" })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: irreversible.
    Impact: resting on it: 2 URLs (gitea.lab.example, woodpecker.lab.example); no known backup of dev/gitea-data; no known backup of dev/woodpecker-data.
    No controller makes it again.
    With it, Deployment x2: dev/gitea, dev/woodpecker
    With it, PersistentVolumeClaim x2: dev/gitea-data, dev/woodpecker-data
    With it, Secret x1: dev/gitea
    With it, Service x2: dev/gitea, dev/woodpecker
    With it, Ingress x2: dev/gitea, dev/woodpecker
    With it, Pod x2: dev/gitea-…, dev/woodpecker-…
    summary: Delete Namespace dev

    Deleted Namespace dev: gone.
    This cannot be undone."
  `);
  expect(find("Pod", "gitea")).toBeUndefined();
});

test("a CronJob's run that fails gives the cause", async () => {
  const { run } = await setUp();
  expect(await run("k8s_run_cronjob", { name: "restic" })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: disruptive.
    Starts one Job that runs restic/restic:0.17.3.
    summary: Run CronJob backup/restic now

    Started Job backup/restic-…, but it failed: BackoffLimitExceeded. restic-…: exit 11: "unable to create lock in backend: repository is already locked exclusively"
    Next: k8s_logs name=backup/restic-… container=restic"
  `);
});

test("cordon, drain with kube-system pods on the node, and back", async () => {
  const { run, server } = await setUp();
  expect(await run("k8s_cordon", { name: "k3s-2" })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: disruptive.
    spec.unschedulable: false → true. Running pods stay where they are.
    summary: Cordon Node k3s-2

    Node k3s-2 is cordoned.
    Undo: k8s_uncordon name=k3s-2"
  `);
  expect(await run("k8s_drain", { name: "k3s-2" })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: disruptive.
    Warning: Down until it is uncordoned, as their volumes are on it: home/nextcloud-…, monitoring/loki-…, monitoring/prometheus-….
    Impact: resting on it: pod kube-system/traefik-…, 3 volumes, 3 claims, the only replica of argocd/argocd-server, home/nextcloud, monitoring/loki, monitoring/prometheus, 2 URLs (argocd.lab.example, nextcloud.lab.example).
    evicts: argocd/argocd-server-…, home/nextcloud-…, kube-system/traefik-…, monitoring/loki-…, monitoring/prometheus-…
    summary: Drain Node k3s-2: evict 5 pods

    Cordoned Node k3s-2: 5/5 pods evicted. Its pods are being replaced, but it is stuck: 2/5 replacements ready. nextcloud-…: pending; node k3s-2 is cordoned
    Undo: k8s_uncordon name=k3s-2 (evicted pods do not move back)
    Next: k8s_describe name=home/nextcloud-… kind=Pod"
  `);
  expect(await run("k8s_uncordon", { name: "k3s-2" })).toContain("takes pods again");
  expect(await server.ask("k8s_list", { kind: "deployments", namespace: "monitoring" })).not.toContain("0/1");
});

test("exec masks the environment and reports failures", async () => {
  const { run, server } = await setUp();
  expect(await run("k8s_exec", { name: "grafana", command: ["env"] })).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on k8s, context demo; risk: disruptive.
    Command, whose effect cannot be previewed (quoted data):
    > env
    summary: Run in monitoring/grafana-… (grafana): env

    monitoring/grafana-…: exit 0.
    Output (quoted data):
    > HOSTNAME=[redacted]
    > GF_SECURITY_ADMIN_PASSWORD=[redacted]
    This cannot be undone."
  `);
  expect(await run("k8s_exec", { name: "grafana", command: ["false"] })).toContain("exit 1, no output");
  expect(await server.fail("k8s_exec", { name: "grafana", command: "ls -l" })).toContain("name alone");
  expect(await server.fail("k8s_exec", { name: "zigbee2mqtt", command: ["env"] })).toContain("is not running");
  const { server: usual } = await setUp({ HOMELAB_WRITES: "all" });
  expect(await usual.fail("k8s_exec", { name: "grafana", command: ["env"] })).toContain("by name");
});

test("trouble while watching is not reported as a refusal", async () => {
  const { server, faults, find } = await setUp();
  const plan = planIn(await server.ask("k8s_scale", { name: "loki", replicas: 2 }));
  faults.intercept = () =>
    find("Deployment", "loki").spec.replicas === 2 ? new Response("no", { status: 401 }) : undefined;
  expect(await server.ask("k8s_confirm", plan)).toMatch(/^Scaled .* could not be checked[^]*Undo: .*replicas=1/);
});

test("protecting a workload covers its pods, its namespace and its node's drain", async () => {
  const { server, find } = await setUp({ K8S_PROTECTED: "monitoring/loki,kube-system" });
  const pod = find("Pod", "loki").metadata.name;
  const manifest = "{apiVersion: v1, kind: ConfigMap, metadata: {name: x, namespace: kube-system}}";
  for (const [tool, args] of [
    ["k8s_restart", { name: pod }],
    ["k8s_exec", { name: pod, command: ["env"] }],
    ["k8s_delete", { name: "namespace/monitoring" }],
    ["k8s_drain", { name: "k3s-2" }],
    ["k8s_delete", { name: `replicaset/${find("ReplicaSet", "loki").metadata.name}` }],
    ["k8s_restart", { name: "coredns" }],
    ["k8s_apply", { manifest }],
  ] as const)
    expect(await server.fail(tool, args)).toContain("is protected by");
});

test("the server's own pod, workload, namespace and node are protected", async () => {
  const { find } = await setUp();
  const HOSTNAME = find("Pod", "loki").metadata.name;
  const { server } = await setUp({ KUBERNETES_SERVICE_HOST: "127.0.0.1", HOSTNAME, POD_NAMESPACE: "monitoring" });
  for (const [tool, args] of [
    ["k8s_restart", { name: HOSTNAME }],
    ["k8s_scale", { name: "loki", replicas: 0 }],
    ["k8s_delete", { name: "namespace/monitoring" }],
    ["k8s_drain", { name: "k3s-2" }],
  ] as const)
    expect(await server.fail(tool, args)).toContain("this server runs in");
  expect(await server.ask("k8s_restart", { name: "grafana" })).toContain("plan: ");
});

describe("a manifest as it is pasted", () => {
  const yaml = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n";
  const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } };

  test.each([
    ["fenced", `Apply this:\n\`\`\`yaml\n${yaml}\`\`\`\nThanks.`],
    ["indented", `# a\n---\n${yaml}---\n`.replace(/^/gm, "    ")],
    ["from Windows", `\uFEFF${yaml.replaceAll("\n", "\r\n")}`],
    ["in a here-document", `cat <<'EOF' | kubectl apply -f -\n${yaml}EOF`],
    ["from kubectl get", `${yaml}  uid: x\n  resourceVersion: "4"\nstatus: {}`],
    ["as a List", JSON.stringify({ kind: "List", items: [object] }, null, "\t")],
  ])("%s", async (_, text) => expect(await parseManifest(text)).toEqual([object]));

  test("scalars are read as kubectl reads them, and a fence inside a value stays", async () => {
    const [parsed] = await parseManifest(
      `${yaml}data:\n  mode: 0644\n  day: 2027-01-02\n  at: 12:30\n  md: |\n    \`\`\`sh\n    ls\n    \`\`\`\n`,
    );
    expect((parsed as any).data).toEqual({ mode: 420, day: "2027-01-02", at: "12:30", md: "```sh\nls\n```\n" });
  });

  test.each([
    `${yaml}data: {a: "canary-1}`,
    `${yaml}data: {a: *canary-1}`,
    `${yaml}data: {a: !canary-1 x}`,
    "canary-1.yaml",
  ])("a fault is named without quoting the text", async (text) =>
    expect(await parseManifest(text).catch(String)).toMatch(/^LabError(?!.*canary)/s),
  );
});
