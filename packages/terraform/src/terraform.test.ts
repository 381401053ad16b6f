import { appendFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { definePlugin, toolsFor } from "@homelab/mcp-core";
import { planIn } from "@homelab/mcp-core/testing";
import { expect, test } from "vitest";
import * as z from "zod";
import { start, startStandIn } from "../test/server.js";
import { demoWorld } from "./demo/world.js";
import { managedBy } from "./model/managed.js";

const K3S_3 = 'proxmox_virtual_environment_vm.k3s["k3s-3"]';

test("state and outputs are listed without their secrets", async () => {
  const server = await startStandIn();
  expect(await server.ask("terraform_state")).toMatchInlineSnapshot(`
    "Resources in cluster: 4.
    address | is
    proxmox_virtual_environment_vm.k3s["k3s-1"] | guest 101
    proxmox_virtual_environment_vm.k3s["k3s-2"] | guest 102
    proxmox_virtual_environment_vm.k3s["k3s-3"] | guest 103
    proxmox_virtual_environment_file.cloud_init | -"
  `);
  expect(await server.ask("terraform_state", { name: "k3s-3" })).toMatchInlineSnapshot(`
    "proxmox_virtual_environment_vm.k3s["k3s-3"] in cluster:
    id: 103
    vm_id: 103
    name: k3s-3
    node_name: pve2
    cpu[0].cores: 4
    memory[0].dedicated: 8192
    disk[0].interface: scsi0
    disk[0].datastore_id: scratch
    initialization[0].ip_config[0].ipv4[0].address: 192.0.2.23/24
    initialization[0].user_account[0].username: k3s
    initialization[0].user_account[0].password: [redacted]"
  `);
  expect(await server.ask("terraform_state", { name: "cloud_init" })).toMatchInlineSnapshot(`
    "proxmox_virtual_environment_file.cloud_init in cluster:
    id: local:snippets/k3s.yaml
    node_name: pve1
    source_raw[0].file_name: k3s.yaml
    source_raw[0].data: [redacted]"
  `);
  expect(await server.ask("terraform_outputs")).toMatchInlineSnapshot(`
    "cluster has 2 outputs.
    join_token: [redacted]
    nodes.k3s-1: 192.0.2.21
    nodes.k3s-2: 192.0.2.22
    nodes.k3s-3: 192.0.2.23"
  `);
  expect(await server.fail("terraform_state", { folder: "/etc" })).toContain("No listed folder");
});

test("drift and plan tell of the memory that was added by hand, and leave no file", async () => {
  const server = await startStandIn();
  expect(await server.ask("terraform_drift")).toMatchInlineSnapshot(`
    "cluster: 1 resource changed outside Terraform (state → now).
    changed proxmox_virtual_environment_vm.k3s["k3s-2"] (guest 102)
      memory[0].dedicated: 12288 → 16384
    Next: terraform_plan folder=cluster"
  `);
  expect(await server.ask("terraform_plan")).toMatchInlineSnapshot(`
    "cluster: 1 to update. 1 resource changed outside Terraform.
    update proxmox_virtual_environment_vm.k3s["k3s-2"] (guest 102)
      memory[0].dedicated: 16384 → 12288
    Next: terraform_apply folder=cluster"
  `);
  expect(server.planFiles()).toEqual([]);
});

test("secrets that no provider marked stay hidden, and plain values do not", async () => {
  const world = demoWorld();
  const values = {
    env: ["TZ=UTC", "LICENCE=canary-env"],
    set: [{ name: "admin.password", value: "canary-helm" }],
    data: { motd: "canary-config-map" },
    private_key_openssh: "canary-key",
    credentials: { login: "canary-nested" },
    options: '{"pin":"canary-json"}',
    seed: "canary-9fK2mQ7xLp4Rz8Tw",
    copy: "joins with canary-k3s-join-7e21",
    marked: { "canary-key-name": 1 },
    image: "ghcr.io/home-assistant/home-assistant:2025.1",
    id: "5d3c1a15-7b2e-4c9f-8a41-000000000015",
  };
  const resource = { type: "example", values, sensitive_values: { marked: true } };
  world.state["example.old"] = world.real["example.old"] = world.declared["example.new"] = resource;
  const server = await startStandIn(world);
  const shown = await server.ask("terraform_state", { name: "example.old" });
  expect(shown + (await server.ask("terraform_apply"))).not.toContain("canary-");
  for (const plain of ["TZ=UTC", values.image, values.id]) expect(shown).toContain(plain);
});

test("an apply plans once, keeps the plan private, and removes it", async () => {
  const server = await startStandIn();
  const preview = await server.ask("terraform_apply");
  expect(preview).toContain("risk: disruptive");
  expect(server.planFiles().map((file) => statSync(file).mode & 0o777)).toEqual([0o600]);
  expect(await server.ask("terraform_confirm", planIn(preview))).toMatchInlineSnapshot(`
    "Applied the plan of cluster.
    Done:
    update proxmox_virtual_environment_vm.k3s["k3s-2"]
    Undo: put the earlier values in the configuration, then terraform_apply"
  `);
  expect(server.commands.filter((command) => command === "plan")).toHaveLength(1);
  expect(await server.ask("terraform_apply")).toContain("Nothing to do");
  expect(server.planFiles()).toEqual([]);
});

test("a plan that destroys is irreversible, and a protected guest stops it", async () => {
  const world = demoWorld();
  delete world.declared[K3S_3];
  const preview = await (await startStandIn(world)).ask("terraform_apply");
  expect(preview).toContain("risk: irreversible");
  expect(planIn(preview).summary).toBe(`Apply cluster: 1 to destroy, 1 to update; destroys ${K3S_3}`);
  const guarded = await startStandIn(world, { protected: ["k3s-3"] });
  expect(await guarded.fail("terraform_apply")).toContain("k3s-3 is protected");
});

test.each([
  ["the file was altered", (file: string) => appendFileSync(file, " "), "the target has changed"],
  ["the file is gone", (file: string) => rmSync(file), "The saved plan is gone"],
  ["the state moved on", (_: string, world: { serial: number }) => world.serial++, "the target has changed"],
])("nothing is applied if %s", async (_, meddle, reason) => {
  const world = demoWorld();
  const server = await startStandIn(world);
  const preview = await server.ask("terraform_apply");
  meddle(server.planFiles()[0]!, world);
  expect(await server.fail("terraform_confirm", planIn(preview))).toContain(reason);
  expect(server.commands).not.toContain("apply");
});

test("the next server removes a plan that nobody confirmed", async () => {
  const first = await startStandIn();
  await first.ask("terraform_apply");
  utimesSync(first.planFiles()[0]!, 0, 0);
  const second = await start({ folders: ["/srv/none"] }, {}, first.stateDir);
  await second.fail("terraform_state", { folder: "other" });
  expect(first.planFiles()).toEqual([]);
});

test("another system's preview warns of a guest that Terraform owns, from one read of the state", async () => {
  const resize = toolsFor().changeTool({
    name: "hypervisor_resize",
    description: "Resize a guest.",
    input: { vmid: z.int() },
    plan: async ({ vmid }) => ({
      summary: "Resize",
      risk: "disruptive",
      targets: [{ name: "guest", ref: `proxmox:guest/${vmid}`, alters: "definition" }],
      fingerprint: vmid,
      subject: vmid,
      check: "none",
    }),
    apply: async () => ({ summary: "Resized.", undo: false }),
  });
  const hypervisor = definePlugin({
    id: "hypervisor",
    title: "Hypervisor",
    settings: z.object({}),
    detect: () => ({}),
    connect: (): unknown => ({}),
    tools: [resize],
    facets: {
      inventory: async () => [101, 110].map((id) => ({ ref: `proxmox:guest/${id}`, kind: "VM", name: `vm${id}` })),
    },
  });
  const server = await startStandIn(undefined, {}, [hypervisor]);
  const previewOf = (vmid: number) => server.ask("lab_call", { name: "hypervisor_resize", args: { vmid } });
  expect(await previewOf(101)).toContain("Warning: folder cluster (Terraform) manages this");
  expect(await previewOf(110)).not.toContain("Terraform");
  await server.ask("lab_overview");
  expect(server.commands).toEqual(["show"]);
});

test.each([
  ["proxmox_virtual_environment_container", { vm_id: 200 }, "proxmox:guest/200"],
  ["proxmox_vm_qemu", { vmid: 0, id: "pve1/qemu/105" }, "proxmox:guest/105"],
  ["proxmox_lxc", { vmid: 201, id: "pve1/lxc/201" }, "proxmox:guest/201"],
  ["proxmox_virtual_environment_file", { id: "local:iso/12" }, undefined],
  ["docker_container", { name: "pihole" }, "docker:container/pihole"],
  ["kubernetes_stateful_set_v1", { metadata: [{ name: "db", namespace: "home" }] }, "k8s:StatefulSet/home/db"],
  ["kubernetes_daemonset", { metadata: [{ name: "agent", namespace: "ops" }] }, "k8s:DaemonSet/ops/agent"],
  ["kubernetes_namespace", { metadata: [{ name: "home" }] }, "k8s:Namespace/home"],
  [
    "kubernetes_manifest",
    { manifest: { kind: "Ingress", metadata: { name: "a", namespace: "b" } } },
    "k8s:Ingress/b/a",
  ],
  ["kubectl_manifest", { kind: "Service", name: "a", namespace: "b" }, "k8s:Service/b/a"],
])("%s is known to other systems", (type, values, ref) => {
  expect(managedBy(type, values)?.ref).toBe(ref);
});
