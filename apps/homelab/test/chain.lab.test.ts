import { execFileSync } from "node:child_process";
import { plugins } from "@homelab/mcp";
import { serveStandIn, startTestServer } from "@homelab/mcp-core/testing";
import { DEMO_TOKEN, proxmoxStandIn } from "@homelab/mcp-proxmox/demo";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, onTestFinished, test, vi } from "vitest";

const UUID = "0c4a1e52-9d37-4b80-a6f1-77aa00c0ffee";
const kubectl = (args: string, input?: unknown) =>
  execFileSync("kubectl", args.split(" "), { input: JSON.stringify(input), encoding: "utf8" });
const setStatus = (target: string, status: unknown) =>
  execFileSync("kubectl", [
    "patch",
    ...target.split(" "),
    "--subresource=status",
    "--type=merge",
    "-p",
    JSON.stringify({ status }),
  ]);

function deployment(name: string, replicas: number) {
  const spec = {
    nodeName: "chain-node",
    terminationGracePeriodSeconds: 0,
    containers: [{ name, image: "lab/busybox:1" }],
  };
  const template = { metadata: { labels: { app: name } }, spec };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name, namespace: "chain" },
    spec: { replicas, selector: { matchLabels: { app: name } }, template },
  };
}

// The node has no kubelet, so the test writes what its kubelet last reported; the controllers do the rest.
test("a full pool, its paused VM, that node and its 20 pods come out as one problem", async () => {
  onTestFinished(() => {
    kubectl("delete namespace chain --wait=false");
    kubectl("delete deployments --all -n chain");
    kubectl("delete node chain-node");
  });
  kubectl("create -f -", {
    apiVersion: "v1",
    kind: "List",
    items: [
      { apiVersion: "v1", kind: "Namespace", metadata: { name: "chain" } },
      {
        apiVersion: "v1",
        kind: "Node",
        metadata: { name: "chain-node" },
        spec: { taints: [{ key: "lab/chain", effect: "NoSchedule" }] },
      },
      deployment("ledger", 19),
      deployment("wiki", 1),
    ],
  });
  const now = new Date().toISOString();
  const pods = await vi.waitUntil(
    () => {
      const names = kubectl("get pods -n chain -o name").trim().split("\n");
      return names.length === 20 && names;
    },
    { timeout: 60_000, interval: 500 },
  );
  for (const pod of pods)
    setStatus(`-n chain ${pod}`, {
      phase: "Running",
      conditions: [{ type: "Ready", status: "False", lastTransitionTime: now }],
    });
  setStatus("node/chain-node", {
    nodeInfo: { systemUUID: UUID },
    conditions: [
      {
        type: "Ready",
        status: "Unknown",
        reason: "NodeStatusUnknown",
        message: "Kubelet stopped posting node status.",
        lastTransitionTime: now,
        lastHeartbeatTime: now,
      },
    ],
  });

  const proxmox = proxmoxStandIn();
  proxmox.guest("k3s-3").config.smbios1 = `uuid=${UUID}`;
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const env = {
    KUBECONFIG: process.env.KUBECONFIG,
    HOMELAB_OFF: "docker",
    PROXMOX_URL: await serveStandIn(proxmox.app, stop.signal),
    PROXMOX_TOKEN: DEMO_TOKEN,
    HOMELAB_WRITES: "proxmox",
  };
  const server = await startTestServer({ plugins, env });
  onTestFinished(() => server.close());

  const lines = (await server.ask("lab_overview")).split("\n").filter((line) => /chain|k3s-3|scratch/.test(line));
  expect(lines).toEqual([
    expect.stringMatching(
      /^- pve2\/scratch \(storage\): 100% full.*VM k3s-3 paused.*node chain-node not ready; 20 pods; affects chain\/ledger, chain\/wiki/,
    ),
  ]);
  const diagnosis = await server.ask("lab_diagnose", { name: "chain/wiki" });
  expect(diagnosis).toMatch(
    /first broken link is pve2\/scratch.*\nPath: Deployment chain\/wiki.* → pod .* → node chain-node.* → VM k3s-3.* → storage pve2\/scratch/,
  );
  expect(encode(diagnosis).length).toBeLessThanOrEqual(400);
  expect(await server.ask("proxmox_stop", { name: "k3s-3" })).toMatch(/Impact: it is node chain-node.*last backup/);
});
