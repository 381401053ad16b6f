import { toolsFor, type Entity, type Plugin } from "@homelab/mcp-core";
import { DEMO_MACHINES } from "@homelab/mcp-core/demo";
import { describe, expect, test } from "vitest";
import { startHealthyLab, startLab } from "../../test/lab.js";
import { addTask, demoVm } from "../demo/index.js";
import { proxmox } from "../index.js";

type Lab = Awaited<ReturnType<typeof startLab>>;

const hoursAgo = (hours: number) => Math.floor(Date.now() / 1000 - hours * 3600);
const ended = (hours: number, status: string) => ({ starttime: hoursAgo(hours), endtime: hoursAgo(hours) + 5, status });
const storage = (lab: Lab, id: string) => lab.state.storages.find((candidate) => candidate.id === id)!;

/** A server that also lets a test see a facet's raw result. */
async function startWithFacets() {
  let result: unknown;
  let ask: (context: { client: unknown }) => Promise<unknown>;
  const probe = toolsFor<unknown>().readTool({
    name: "proxmox_probe",
    description: "Runs a facet.",
    input: {},
    async run(_, context) {
      result = await ask(context);
      return { summary: "Done." };
    },
  });
  const plugin: Plugin = { ...proxmox, tools: [...proxmox.tools, probe] };
  const lab = await startLab({}, { plugins: [plugin] });
  async function facet<T>(
    read: (facets: Required<NonNullable<Plugin["facets"]>>, context: { client: unknown }) => Promise<T>,
  ) {
    ask = (context) => read(proxmox.facets as never, context);
    await lab.ask("proxmox_probe");
    return result as T;
  }
  const entity = async (ref: string) => (await facet((f, c) => f.inventory(c))).find((e) => e.ref === ref) as Entity;
  return { ...lab, facet, entity };
}

describe("health", () => {
  test("a full pool and the VM that it paused are one problem", async () => {
    expect(await (await startLab()).ask("proxmox_overview")).toMatch(
      /^1 problem[^]*pve2\/scratch.*100% full.*k3s-3.*I\/O error/,
    );
  });

  test.each<[string, (lab: Lab) => unknown]>([
    ["a template, and a guest that was shut down on purpose", () => {}],
    ["a guest that someone paused", (lab) => (lab.guest("k3s-1").status = "paused")],
    [
      "a stopped guest that does not start on boot",
      (lab) => Object.assign(lab.guest("k3s-1"), { status: "stopped" }, { config: { name: "k3s-1" } }),
    ],
    [
      "a guest that HA keeps stopped",
      (lab) => Object.assign(lab.guest("k3s-1"), { status: "stopped", hastate: "stopped" }),
    ],
    [
      "a guest stopped for a backup",
      (lab) => (Object.assign(lab.guest("k3s-1"), { status: "stopped" }).config.lock = "backup"),
    ],
    [
      "a clone that was never started",
      (lab) => lab.state.guests.push({ ...lab.guest("k3s-1"), vmid: 500, status: "stopped" }),
    ],
    ["guests not yet started after a boot", (lab) => (lab.state.nodes[1]!.bootedAt = Date.now() - 60_000)],
    ["thick LVM that is all handed out", (lab) => Object.assign(storage(lab, "scratch"), { type: "lvm", usedGi: 80 })],
    [
      "a disk without SMART",
      (lab) => Object.assign(lab.state.nodes[0]!.disks[0]!, { health: "UNKNOWN", wearout: "N/A" }),
    ],
    ["another cluster's Ceph", (lab) => (storage(lab, "scratch").type = "rbd")],
    [
      "a backup with warnings",
      (lab) => addTask(lab.state, { node: "pve1", type: "vzdump", id: "101", ...ended(1, "WARNINGS: 1") }),
    ],
    [
      "a failed backup that was made good",
      (lab) => addTask(lab.state, { node: "pve1", type: "vzdump", id: "101", ...ended(20, "job errors") }),
    ],
  ])("no false alarm: %s", async (_, shape) => {
    const lab = await startWithFacets();
    storage(lab, "scratch").usedGi = 40;
    lab.guest("k3s-3").status = "running";
    shape(lab);
    expect(await lab.facet((f, c) => f.health(c))).toMatchObject({ findings: [], gaps: [] });
  });

  test.each<[string, (lab: Lab) => unknown]>([
    ["no quorum on pve1", (lab) => (lab.state.isQuorate = false)],
    ["offline, with 2 guests", (lab) => (lab.state.nodes[1]!.isOnline = false)],
    ["stopped without a task: shut down from inside or crashed", (lab) => (lab.guest("k3s-1").status = "stopped")],
    ["stopped, though set to start on boot", (lab) => (lab.state.nodes[1]!.bootedAt = Date.now() - 3_600_000)],
    ["though HA wants it started", (lab) => (lab.guest("minecraft").hastate = "started")],
    ["HA state is error", (lab) => (lab.guest("minecraft").hastate = "error")],
    [
      "start failed 2h ago: \"bridge 'vmbr9' does not exist\"",
      (lab) =>
        addTask(lab.state, { node: "pve2", type: "vzstart", id: "201", ...ended(2, "bridge 'vmbr9' does not exist") }),
    ],
    ["root disk 97% full", (lab) => (lab.guest("unifi").load.disk = 0.97)],
    ["93% full", (lab) => (storage(lab, "nas-backup").usedGi = 950)],
    ["inactive on pve1, pve2; its nfs server is", (lab) => (storage(lab, "nas-backup").isActive = false)],
    [
      "DEGRADED, /dev/sdb FAULTED",
      (lab) =>
        Object.assign(lab.state.nodes[0]!.zfsPools[0]!, {
          health: "DEGRADED",
          devices: [{ name: "/dev/sdb", state: "FAULTED" }],
        }),
    ],
    ["12 checksum errors", (lab) => (lab.state.nodes[0]!.zfsPools[0]!.devices[0]!.cksum = 12)],
    ["SMART FAILED!", (lab) => (lab.state.nodes[0]!.disks[0]!.health = "FAILED!")],
    ["96% worn", (lab) => (lab.state.nodes[0]!.disks[0]!.wearout = 4)],
    [
      "HEALTH_WARN: 1 osds down",
      (lab) => {
        storage(lab, "scratch").type = "rbd";
        lab.state.ceph = { status: "HEALTH_WARN", checks: { OSD_DOWN: { summary: { message: "1 osds down" } } } };
      },
    ],
    [
      'k3s-2: backup failed 1h ago: "no space left"',
      (lab) => {
        const log = ["INFO: Finished Backup of VM 101 (00:01:00)", "ERROR: Backup of VM 102 failed - no space left"];
        addTask(lab.state, { node: "pve1", type: "vzdump", log, ...ended(1, "job errors") });
      },
    ],
    [
      'pve1: backup failed 1h ago: "could not activate storage"',
      (lab) => addTask(lab.state, { node: "pve1", type: "vzdump", ...ended(1, "could not activate storage") }),
    ],
    [
      "replication to pve2 fails, last synced 5h ago",
      (lab) =>
        lab.state.nodes[0]!.replication.push({
          guest: 101,
          target: "pve2",
          fail_count: 3,
          last_sync: hoursAgo(5),
          error: "out of space",
        }),
    ],
  ])("finds: %s", async (words, shape) => {
    const lab = await startHealthyLab();
    shape(lab);
    const overview = await lab.ask("proxmox_overview");
    expect(overview).toContain(words);
    expect(overview).toMatch(/^1 problem/);
  });

  test("a part that hangs is a gap, and the rest is reported", async () => {
    const lab = await startLab();
    lab.hooks.intercept = ({ path }) => (path.endsWith("/disks/list") ? new Promise(() => {}) : undefined);
    expect(await lab.ask("proxmox_overview")).toMatch(/100% full[^]*SMART on pve1, SMART on pve2.*no answer/);
  });
});

describe("inventory", () => {
  test("a paused VM, whose agent cannot answer, keeps its identity and links", async () => {
    const lab = await startWithFacets();
    expect(await lab.entity("proxmox:guest/103")).toMatchInlineSnapshot(`
      {
        "holdsData": true,
        "identity": {
          "host": "k3s-3",
          "ip": [
            "192.0.2.23",
          ],
          "mac": [
            "02:00:5e:10:00:17",
          ],
          "uuid": "5d3c1a17-7b2e-4c9f-8a41-000000000017",
        },
        "isDown": true,
        "kind": "VM",
        "layer": "guest",
        "name": "k3s-3",
        "needs": [
          {
            "relation": "runs on",
            "to": {
              "ref": "proxmox:node/pve2",
            },
          },
          {
            "relation": "stored on",
            "to": {
              "ref": "proxmox:storage/pve2/scratch",
            },
          },
        ],
        "next": "proxmox_describe name=103",
        "ref": "proxmox:guest/103",
        "state": "paused on an I/O error",
      }
    `);
    expect(lab.sent.filter(({ path }) => path.includes("103/agent"))).toEqual([]);
  });

  test("an agent's addresses are those of the VM's own card, without floating ones", async () => {
    const lab = await startWithFacets();
    Object.assign(lab.guest("k3s-1"), { ip: "192.0.2.99" }).config.ipconfig0 = "ip=dhcp";
    lab.guest("k3s-2").ip = undefined;
    expect((await lab.entity("proxmox:guest/101")).identity?.ip).toEqual(["192.0.2.99"]);
    expect((await lab.entity("proxmox:guest/102")).identity?.ip).toEqual(["192.0.2.22"]);
  });

  test("a guest is still recognised after its node has died", async () => {
    const lab = await startWithFacets();
    const before = await lab.entity("proxmox:guest/200");
    lab.state.nodes[0]!.isOnline = false;
    expect(await lab.entity("proxmox:guest/200")).toEqual({ ...before, state: "unknown, node offline", isDown: true });
  });

  test("stopped guests are down, templates are not, and shared storage is one thing on its server", async () => {
    const lab = await startWithFacets();
    const entities = await lab.facet((f, c) => f.inventory(c));
    expect(entities.filter(({ isDown }) => isDown).map(({ name }) => name)).toEqual(["k3s-3", "minecraft"]);
    expect(entities.filter(({ name }) => name === "nas-backup").map(({ needs }) => needs)).toEqual([
      [{ relation: "stored on", to: { ip: DEMO_MACHINES.nas.ip } }],
    ]);
  });

  test("200 guests are read a few at a time, and once", async () => {
    const lab = await startWithFacets();
    for (let id = 1000; id < 1200; id++) {
      lab.state.guests.push(
        demoVm({ ...DEMO_MACHINES.dockerbox, name: `vm${id}`, guest: { on: "pve1", id, pool: "local-zfs" } }),
      );
    }
    let [open, mostOpen] = [0, 0];
    lab.hooks.intercept = async () => {
      mostOpen = Math.max(mostOpen, ++open);
      await new Promise((resolve) => setTimeout(resolve, 1));
      open--;
    };
    await expect
      .poll(async () => (await lab.entity("proxmox:guest/1199")).identity?.uuid, { timeout: 50_000 })
      .toBeDefined();
    await lab.entity("proxmox:guest/1199");
    expect(mostOpen).toBeLessThanOrEqual(13);
    expect(lab.sent.filter(({ path }) => path.endsWith("/config"))).toHaveLength(207);
    expect(await lab.ask("proxmox_list_guests")).toContain("pve1 running 204");
  });
});

test("addresses, changes and backups", async () => {
  const lab = await startWithFacets();
  expect(await lab.facet((f, c) => f.addresses(c))).toContainEqual({ address: "192.0.2.50", name: "unifi" });

  const { events } = await lab.facet((f, c) => f.changes(new Date(hoursAgo(6 * 24) * 1000), c));
  expect([...new Set(events.map(({ subject, what }) => `${subject}: ${what}`))]).toMatchInlineSnapshot(`
    [
      "pve1 (Proxmox node): backup by root@pam",
      "pve2 (Proxmox node): backup by root@pam",
      "minecraft (CT 201): shutdown by root@pam",
    ]
  `);

  const backups = await lab.facet((f, c) => f.backups(c));
  expect(backups.map(({ covers }) => covers[0]?.ref)).not.toContain("proxmox:guest/110");
  expect(backups[0]).toMatchObject({
    subject: "k3s-1 (VM 101)",
    interval: 86_400_000,
    lastSuccess: expect.any(Number),
  });
  expect(backups[0]?.sizes).toEqual(backups[0]?.sizes?.toSorted((a, b) => a - b));
});
