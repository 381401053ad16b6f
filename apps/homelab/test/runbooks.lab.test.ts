// The built server, one process for each call, on a Node object of its own that has no kubelet.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, planIn } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { bin, createContainer, PATIENTLY, run, scratch, startProgram } from "./service/service.js";

const RUNBOOK = `version: 1
description: Drain a node, and restore it.
parameters:
  node:
steps:
  - { id: silence, call: alertmanager_silence, with: { matchers: "node={{ node }}", duration: 10m } }
  - { id: drain, call: k8s_drain, with: { name: "{{ node }}" } }
  - { id: serviced, check: k8s_describe, with: { name: "{{ node }}", kind: Node }, contains: serviced=yes }
cleanup:
  - { id: uncordon, call: k8s_uncordon, undoes: drain, with: { name: "{{ node }}" } }
  - { id: unsilence, call: alertmanager_unsilence, undoes: silence }
`;

const kubectl = (...words: string[]) => run("kubectl", words);
const create = (object: object) => execFileSync("kubectl", ["create", "-f", "-"], { input: JSON.stringify(object) });
const stepsIn = (text: string) => text.match(/(?<=^\d+\. )[^:]+/gm) ?? text;

/** A node with the one pod of a Deployment, which can move to the lab's real node. */
async function createNode(serviced: string) {
  const name = `runbook-${Math.random().toString(36).slice(2, 8)}`;
  const room = { cpu: "4", memory: "8Gi", pods: "10" };
  const taint = { key: name, effect: "NoSchedule" };
  onTestFinished(async () => {
    await kubectl("delete", "namespace", name, "--ignore-not-found");
    await kubectl("delete", "node", name, "--ignore-not-found");
  });
  create({
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { runbook: name, serviced } },
    spec: { taints: [taint] },
    status: { capacity: room, allocatable: room, conditions: [{ type: "Ready", status: "True" }] },
  });
  await kubectl("create", "namespace", name);
  const preference = { matchExpressions: [{ key: "runbook", operator: "In", values: [name] }] };
  const spec = {
    terminationGracePeriodSeconds: 0,
    tolerations: [taint, { key: "node.kubernetes.io/not-ready" }],
    affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, preference }] } },
    containers: [{ name: "app", image: "lab/busybox:1", command: ["sleep", "3600"] }],
  };
  const labels = { app: "app" };
  create({
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: "app", namespace: name },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  });
  const hosts = () => kubectl("get", "pods", "-n", name, "-o", "jsonpath={.items[*].spec.nodeName}");
  await vi.waitFor(async () => expect(await hosts()).toBe(name), PATIENTLY);

  const isCordoned = async () =>
    (await kubectl("get", "node", name, "-o", "jsonpath={.spec.unschedulable}")) === "true";
  async function silences(): Promise<string[]> {
    const all = (await (await fetch(`${process.env.ALERTMANAGER_URL}/api/v2/silences`)).json()) as any[];
    return all.filter(({ matchers }) => matchers[0].value === name).map(({ status }) => status.state);
  }
  return { name, hosts, isCordoned, silences };
}

function commandLine(runbook = RUNBOOK) {
  const home = scratch();
  writeFileSync(join(home, "service.yaml"), runbook);
  const { PATH, KUBECONFIG, DOCKER_HOST, ALERTMANAGER_URL } = process.env;
  const own = {
    HOME: home,
    RUNBOOKS_FOLDER: home,
    HOMELAB_WRITES: "runbooks,k8s,alertmanager,docker",
    HOMELAB_APPROVAL: "chat",
  };
  const env = { PATH, KUBECONFIG, DOCKER_HOST, ALERTMANAGER_URL, ...own };
  const wordsOf = (tool: string, args: object) => [
    bin(),
    "call",
    tool,
    ...Object.entries(args).map((pair) => pair.join("=")),
  ];
  const call = (tool: string, args = {}): Promise<string> =>
    run(process.execPath, wordsOf(tool, args), env).catch((error) => error.stderr);
  return {
    call,
    change: async (tool: string, args: object) => call("lab_confirm", planIn(await call(tool, args))),
    start: (tool: string, args: object) => startProgram(process.execPath, wordsOf(tool, args), env),
  };
}

test("a runbook drains a node and restores it", async () => {
  const node = await createNode("yes");
  const result = await commandLine().change("runbooks_service", { node: node.name });
  expect(stepsIn(result)).toEqual(["silence", "drain", "serviced", "uncordon", "unsilence"]);
  expect(await node.hosts()).toMatch(/^(?!runbook-)\S+$/);
  expect([await node.isCordoned(), await node.silences()]).toEqual([false, ["expired"]]);
});

test("after a failure in the middle the node is restored, and the run can be resumed", async () => {
  const [node, { change }] = [await createNode("no"), commandLine()];
  const failure = await change("runbooks_service", { node: node.name });
  expect(stepsIn(failure)).toEqual(["silence", "drain", "serviced (failed)", "uncordon", "unsilence"]);
  expect([await node.isCordoned(), await node.silences()]).toEqual([false, ["expired"]]);

  await kubectl("label", "--overwrite", "node", node.name, "serviced=yes");
  expect(await change("runbooks_resume", { name: "service" })).toMatch(/^Finished service/);
  expect([await node.isCordoned(), await node.silences()]).toEqual([false, ["expired", "expired"]]);
});

test("after kill -9 during the drain, the run is resumed only on a word about that step", async () => {
  const [node, { call, change, start }] = [await createNode("yes"), commandLine()];
  // A budget holds the drain open for as long as the test needs, but only for a pod that is running.
  const pod = await kubectl("get", "pods", "-n", node.name, "-o", "name");
  const running = JSON.stringify({ status: { phase: "Running", conditions: [{ type: "Ready", status: "True" }] } });
  await kubectl("patch", pod, "-n", node.name, "--subresource=status", "-p", running);
  await kubectl("create", "pdb", "hold", "-n", node.name, "--selector=app=app", "--min-available=1");
  const server = start("lab_confirm", planIn(await call("runbooks_service", { node: node.name })));
  await vi.waitFor(async () => expect(await node.isCordoned()).toBe(true), PATIENTLY);
  expect(await call("runbooks_resume", { name: "service" })).toContain("is still running");
  server.child.kill("SIGKILL");
  await server.exited;

  expect(await call("runbooks_runs")).toContain("| interrupted | drain |");
  expect(await call("runbooks_resume", { name: "service" })).toContain(
    "the outcome of step drain (k8s_drain) is unknown",
  );
  expect([await node.isCordoned(), await node.silences(), await node.hosts()]).toEqual([true, ["active"], node.name]);

  await kubectl("delete", "pdb", "hold", "-n", node.name);
  const result = await change("runbooks_resume", { name: "service", unknown: "repeat" });
  expect(stepsIn(result)).toEqual(["drain", "serviced", "uncordon", "unsilence"]);
  expect([await node.isCordoned(), await node.silences()]).toEqual([false, ["expired"]]);
});

test("the shipped update rolls a container back when its new image does not stay up", async () => {
  const docker = (...words: string[]) => run("docker", words);
  const { name: base } = await createContainer();
  // Nothing listens there, so the engine's own copies are used.
  const [name, repository] = [`runbook-${base}`, `127.0.0.1:${await freePort()}/app`];
  onTestFinished(async () => {
    const ids = await docker("ps", "--all", "--quiet", "--filter", `name=${name}`);
    await docker("rm", "--force", ...ids.split("\n"));
    await docker("rmi", `${repository}:1`, `${repository}:2`);
  });
  await docker("commit", "--change", 'CMD ["sleep", "3600"]', base, `${repository}:1`);
  await docker("commit", "--change", 'CMD ["false"]', base, `${repository}:2`);
  await docker("run", "--detach", "--name", name, "--network=none", "--stop-timeout=1", `${repository}:1`);

  const result = await commandLine().change("runbooks_update_container", { name, image: `${repository}:2` });
  expect(stepsIn(result)).toEqual(["healthy-before", "update (failed)", "rollback"]);
  expect(await docker("inspect", "--format={{.Config.Image}} {{.State.Status}}", name)).toBe(`${repository}:1 running`);
});

test("a container that another took the name of while the runbook waited is left alone", async () => {
  const docker = (...words: string[]) => run("docker", words);
  const sleeper = () => createContainer(["--stop-timeout=1"], ["sleep", "3600"]);
  const [first, second, signal] = [await sleeper(), await sleeper(), await sleeper()];
  await Promise.all([first.start(), second.start()]);
  const { call } = commandLine(`version: 1
description: Stop a container later.
steps:
  - { id: begin, call: docker_start, with: { name: ${signal.name} } }
  - { id: hold, check: docker_inspect, with: { name: ${second.name} }, lacks: ": running for", within: 2m }
  - { id: stop, call: docker_stop, with: { name: ${first.name} } }
`);
  const running = call("lab_confirm", planIn(await call("runbooks_service")));
  const stateOf = (name: string) => docker("inspect", "--format={{.State.Status}}", name);
  await vi.waitFor(async () => expect(await stateOf(signal.name)).toBe("running"), PATIENTLY);
  await docker("rename", first.name, `${first.name}-old`);
  await docker("rename", second.name, first.name);
  await docker("rename", `${first.name}-old`, second.name);
  // This ends the wait.
  await docker("stop", second.name);

  expect(await running).toContain(`${first.name} was replaced since the approval, and not by this run`);
  expect(await stateOf(first.name)).toBe("running");
});
