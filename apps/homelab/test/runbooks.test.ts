import { plugins } from "@homelab/mcp";
import { planIn, startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";

async function demo(env = {}) {
  const server = await startTestServer({ plugins, demo: true, env: { HOMELAB_WRITES: "all", ...env } });
  onTestFinished(() => server.close());
  return server;
}

const stepsIn = (text: string) => text.match(/^\d+\. [^:]+/gm)?.map((line) => line.replace(/^\d+\. /, ""));

test("node maintenance runs on the demo lab, and leaves only its snapshot", { timeout: 180_000 }, async () => {
  const server = await demo();
  expect(await server.ask("lab_find", { search: "node maintenance" })).toContain("- runbooks_node_maintenance(");
  const call = { name: "runbooks_node_maintenance", args: { node: "k3s-2", settle: "0s" } };
  const { preview, result } = await server.change("lab_call", call);
  const steps = ["silence", "drain", "snapshot", "reboot", "settle", "ready", "uncordon", "unsilence"];
  expect(stepsIn(preview)).toEqual(steps);
  expect(stepsIn(result)).toEqual(steps);
  expect(await server.ask("k8s_describe", { name: "k3s-2" })).toMatch(/^status: Ready$/m);
  expect(await server.ask("alertmanager_silences")).not.toContain("k3s-2");
  expect(await server.ask("proxmox_list_snapshots", { name: "k3s-2" })).toMatch(/maintenance-\d{8}-\d{6}/);
  expect(await server.ask("lab_changes", { since: "10m" })).toContain("Reboot k3s-2");
});

test("a container is updated, unless it is broken already or has nothing newer", async () => {
  const server = await demo();
  const { result } = await server.change("runbooks_update_container", { name: "sonarr", soak: "0s" });
  expect(stepsIn(result)).toEqual(["healthy-before", "update", "soak", "healthy-after"]);
  expect(result).toContain("Undo: docker_rollback name=sonarr");
  expect(await server.ask("runbooks_update_container", { name: "sonarr" })).toContain(
    "Nothing to do: sonarr already runs",
  );

  const preview = await server.ask("runbooks_update_container", { name: "vaultwarden", image: "qmcgaw/gluetun:v3" });
  expect(stepsIn(await server.fail("lab_confirm", planIn(preview)))).toEqual([
    "healthy-before (failed)",
    "rollback (skipped)",
  ]);
});

test("a shipped runbook needs its systems, except for the silence", async () => {
  const quiet = await demo({ HOMELAB_OFF: "alertmanager" });
  const preview = await quiet.ask("runbooks_node_maintenance", { node: "k3s-2" });
  expect(stepsIn(preview)).toEqual(["drain", "snapshot", "reboot", "settle", "ready", "uncordon"]);
  const bare = await demo({ HOMELAB_OFF: "proxmox" });
  expect(await bare.ask("lab_find", { search: "node maintenance" })).not.toContain("runbooks_node_maintenance");
  expect(await bare.ask("runbooks_list")).toContain(
    "Cannot run here, without proxmox_create_snapshot, proxmox_reboot.",
  );
});

test("the shipped runbooks name only tools and arguments that exist", async () => {
  const server = await demo();
  for (const name of ["node-maintenance", "update-container"]) {
    const yaml = (await server.ask("runbooks_show", { name })).match(/(?<=^> ).*/gm)!.join("\n");
    expect(await server.ask("runbooks_validate", { yaml })).toBe("(demo data) No mistakes in draft.");
  }
});

test("the whole catalogue lists each runbook as a tool, with its parameters", async () => {
  const { tools } = await (await demo({ HOMELAB_TOOLS: "all" })).client.listTools();
  expect(tools.find(({ name }) => name === "runbooks_node_maintenance")?.inputSchema).toMatchObject({
    properties: { node: { type: "string" }, settle: { description: expect.stringContaining("default") } },
    required: ["node"],
  });
});
