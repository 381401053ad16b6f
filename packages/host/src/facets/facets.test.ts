import { definePlugin } from "@homelab/mcp-core";
import { expect, test } from "vitest";
import * as z from "zod";
import { start } from "../../test/server.js";
import { startDemo } from "../demo/index.js";
import { host } from "../index.js";
import { identity } from "../system/identity.js";
import { packageHistory } from "../system/packages.js";

const hypervisor = definePlugin({
  id: "vms",
  title: "VMs",
  settings: z.object({}),
  connect: () => undefined,
  tools: [],
  demo: async () => ({ settings: {} }),
  facets: {
    inventory: async () => [
      {
        ref: "vms:attic",
        kind: "VM",
        name: "attic",
        state: "stopped",
        isDown: true,
        layer: "guest",
        identity: { host: "attic" },
      },
    ],
    health: async () => ({
      counts: [],
      findings: [
        { subject: "attic (VM)", problem: "stopped", severity: "critical", about: { ref: "vms:attic" } },
        {
          subject: "192.0.2.40",
          problem: "/mnt/tank is filling",
          severity: "warning",
          about: { ip: "192.0.2.40" },
          topic: "disk /mnt/tank",
        },
      ],
    }),
  },
});

function startLab() {
  const demo = startDemo();
  const withAttic = {
    ...host,
    demo: async () => ({ ...demo, settings: { ...demo.settings, hosts: ["nas", "dockerbox", "attic"] } }),
  };
  return start({ plugins: [withAttic, hypervisor], demo: true });
}

test("an unreachable host folds under its stopped VM, and a full disk is said once", async () => {
  expect(await (await startLab()).ask("lab_overview")).toMatchInlineSnapshot(`
    "(demo data) 2 problems. host: hosts 2/3 answering.
    - attic (VM): stopped; SSH fails (No route to host)
    - nas: /mnt/tank is 91% full, 657Gi free"
  `);
});

test("serves the aggregator's logs, lookup and changes", async () => {
  const lab = await startLab();
  expect(await lab.ask("lab_logs", { name: "smbd" })).toContain("smbd.service on nas: read all 1 line");
  expect(await lab.ask("lab_lookup", { name: "02:00:5e:10:00:28" })).toContain("nas");
  const changes = await lab.ask("lab_changes", { since: "20d" });
  expect(changes).toContain("upgraded 1 package: tzdata 2025a-0+deb12u1 → 2025b-0+deb12u1");
  expect(changes.match(/booted/g)).toHaveLength(1);
});

test("is off in the aggregator until hosts are listed", async () => {
  const server = await start({ plugins: [host, hypervisor] });
  expect(await server.fail("lab_call", { name: "host_status" })).toContain("HOST_HOSTS");
});

test("a machine's identity has its own bridge's address, and none that repeats or moves", () => {
  const lines = [
    "hostname pve1",
    "uuid 03000200-0400-0500-0006-000700080009",
    "link 2: eno1: <UP> mtu 1500 master vmbr0 state UP \\ link/ether 02:00:00:00:00:01 brd ff:ff:ff:ff:ff:ff",
    "link 3: vmbr0: <UP> mtu 1500 state UP \\ link/ether 02:00:00:00:00:01 brd ff:ff:ff:ff:ff:ff",
    "link 4: br-5f2a: <UP> mtu 1500 state UP \\ link/ether 02:42:00:00:00:02 brd ff:ff:ff:ff:ff:ff",
    "link 5: veth1@if4: <UP> mtu 1500 master br-5f2a state UP \\ link/ether 02:42:00:00:00:03 brd ff:ff:ff:ff:ff:ff",
    "link 6: tailscale0: <UP> mtu 1280 state UNKNOWN \\ link/none",
    "addr 1: lo    inet 127.0.0.1/8 scope host lo",
    "addr 3: vmbr0    inet 192.0.2.11/24 scope global vmbr0",
    "addr 3: vmbr0    inet 192.0.2.250/32 scope global vmbr0",
    "addr 3: vmbr0    inet6 fe80::1/64 scope link",
    "addr 4: br-5f2a    inet 172.18.0.1/16 brd 172.18.255.255 scope global br-5f2a",
    "addr 6: tailscale0    inet 100.64.0.7/32 scope global tailscale0",
    "bridge /sys/class/net/vmbr0/bridge",
    "bridge /sys/class/net/br-5f2a/bridge",
  ];
  expect(identity.read({ lines, stderr: "" })).toEqual({
    hostname: "pve1",
    macs: ["02:00:00:00:00:01"],
    ips: ["192.0.2.11", "100.64.0.7"],
  });
});

test("package changes are grouped into runs, in the host's time zone", () => {
  const lines = [
    "zone +0200",
    "dpkg 2026-05-01 12:00:00 upgrade libssl3:amd64 3.0.1 3.0.2",
    "dpkg 2026-05-01 12:00:09 upgrade curl:amd64 7.1 7.2",
    "dpkg 2026-05-01 12:00:10 install jq:amd64 <none> 1.6",
    "pacman [2026-05-02T10:00:00+0000] [ALPM] upgraded git (2.1 -> 2.2)",
  ];
  expect(packageHistory.read({ lines, stderr: "" }).runs).toEqual([
    {
      time: Date.parse("2026-05-01T10:00:10Z"),
      what: "upgraded 2 packages: curl 7.1 → 7.2, libssl3 3.0.1 → 3.0.2; installed 1 package: jq",
    },
    { time: Date.parse("2026-05-02T10:00:00Z"), what: "upgraded 1 package: git 2.1 → 2.2" },
  ]);
});
