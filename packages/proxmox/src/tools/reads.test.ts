import { DEMO_MACHINES } from "@homelab/mcp-core/demo";
import { describe, expect, test } from "vitest";
import { startLab, steady } from "../../test/lab.js";
import { addTask, demoNode, demoVm } from "../demo/index.js";

const hoursAgo = (hours: number) => Math.floor(Date.now() / 1000 - hours * 3600);

test.each([
  ["proxmox_nodes", {}],
  ["proxmox_list_guests", {}],
  ["proxmox_list_guests", { top: "memory", node: "pve1" }],
  ["proxmox_describe", { name: "k3s-3" }],
  ["proxmox_describe", { name: "110" }],
  ["proxmox_describe", { name: "unifi" }],
  ["proxmox_storage", {}],
  ["proxmox_storage", { name: "scratch" }],
  ["proxmox_tasks", { name: "minecraft" }],
  ["proxmox_tasks", { name: "pve2", log: true }],
  ["proxmox_list_snapshots", {}],
  ["proxmox_list_snapshots", { name: "dockerbox" }],
  ["proxmox_backups", {}],
  ["proxmox_backups", { name: "k3s-1" }],
  ["proxmox_usage", { name: "scratch" }],
  ["proxmox_usage", { name: "pve1", since: "7d" }],
])("%s %j", async (tool, args) => {
  const lab = await startLab();
  const answer = await lab.ask(tool, args);
  expect(answer).not.toContain("canary-");
  expect(answer).toMatchSnapshot();
  expect(lab.writes()).toEqual([]);
});

describe("with one node of three offline", () => {
  async function start() {
    const lab = await startLab();
    lab.state.nodes.push({ ...demoNode({ name: "pve3", ip: "192.0.2.13", cores: 4, memoryGi: 16 }), isOnline: false });
    lab.state.guests.push(
      demoVm({ ...DEMO_MACHINES.nas, name: "lost", guest: { on: "pve3", id: 300, pool: "local-zfs" } }),
    );
    return lab;
  }

  test("the rest are listed and the node is named", async () => {
    expect(await (await start()).ask("proxmox_list_guests")).toMatchInlineSnapshot(`
      "Guests: 8, 1 with problems. 4 running, 1 stopped, 1 template. Node pve3 is offline, so its guests' state is unknown.
      id | name | node | state | cpu | memory | address | tags
      VM 103 | k3s-3 | pve2 | paused on an I/O error | 4 | 8Gi | 192.0.2.23 | k3s
      VM 101 | k3s-1 | pve1 | running 23d | 18% of 4 | 62% of 16Gi | 192.0.2.21 | k3s
      VM 102 | k3s-2 | pve1 | running 23d | 18% of 4 | 62% of 16Gi | 192.0.2.22 | k3s
      VM 110 | dockerbox | pve1 | running 23d | 18% of 4 | 62% of 8Gi | 192.0.2.30 | -
      CT 200 | unifi | pve1 | running 23d | 2% of 2 | 35% of 2Gi | 192.0.2.50 | -
      CT 201 | minecraft | pve2 | stopped | 2 | 2Gi | - | -
      VM 300 | - | pve3 | unknown, node offline | - | - | - | -
      VM 9000 | debian-13 | pve1 | template | 4 | 8Gi | - | -"
    `);
  });

  test.each(["nodes", "storage", "tasks", "list_snapshots", "backups", "overview"])(
    "%s answers, and names it",
    async (tool) => {
      expect(await (await start()).ask(`proxmox_${tool}`)).toMatch(/pve3.*offline/);
    },
  );

  test("a name that may be on it says so", async () => {
    const lab = await start();
    expect(await lab.fail("proxmox_describe", { name: "lost" })).toContain("while pve3 is not reporting: VM 300");
    expect(await lab.fail("proxmox_start", { name: "300" })).toContain("VM 300 is on pve3, which is offline");
  });

  test("a 595 from a node that is still listed as online is a gap", async () => {
    const lab = await startLab();
    lab.hooks.intercept = ({ path }) =>
      path.startsWith("/nodes/pve2") ? new Response(null, { status: 595 }) : undefined;
    const answer = await lab.ask("proxmox_tasks");
    expect(answer).toContain("snapshot dockerbox");
    expect(answer).toContain("tasks of pve2: Node pve2 cannot be reached from the rest of the cluster (595)");
  });
});

describe("tokens", () => {
  test.each(["list_guests", "nodes", "storage", "backups"])("one without privileges is told so by %s", async (tool) => {
    const lab = await startLab();
    lab.state.rights = "none";
    expect(await lab.fail(`proxmox_${tool}`)).toMatch(
      /lacks VM.Audit.*pveum acl modify \/ --roles PVEAuditor --tokens 'mcp@pve!demo'/,
    );
  });

  test("a cluster that really has no guests is empty", async () => {
    const lab = await startLab();
    lab.state.guests = [];
    expect(await lab.ask("proxmox_list_guests")).toBe("No guests.");
  });

  test("an auditor, who is shown no archives, gets backup times from task logs", async () => {
    const lab = await startLab();
    lab.state.rights = "auditor";
    expect(await lab.ask("proxmox_backups")).toMatchInlineSnapshot(`
      "Guests to back up: 6, 1 with problems.
      guest | last | problem
      dockerbox (VM 110) | - | no backup found, in no job
      k3s-1 (VM 101) | 9h ago | -
      k3s-2 (VM 102) | 9h ago | -
      k3s-3 (VM 103) | 9h ago | -
      unifi (CT 200) | 9h ago | -
      minecraft (CT 201) | 9h ago | -
      Jobs:
      job | schedule | to | guests | next
      nightly | 02:00 | nas-backup | 5 | in 14h
      Not checked:
      archives: none is visible (that needs VM.Backup and Datastore.AllocateSpace), so times are from task logs"
    `);
    expect(await lab.ask("proxmox_nodes")).toContain("listing them needs Sys.Modify");
  });
});

test("templates are not stopped guests", async () => {
  const lab = await startLab();
  const stopped = await lab.ask("proxmox_list_guests", { search: "stopped" });
  expect(stopped).toContain("minecraft");
  expect(stopped).not.toContain("debian-13");
  expect(await lab.ask("proxmox_list_guests", { search: "templates" })).toContain("debian-13");
});

test("a mistyped name suggests the right one", async () => {
  const lab = await startLab();
  expect(await lab.fail("proxmox_describe", { name: "dokerbox" })).toContain("Did you mean dockerbox?");
  expect(await lab.fail("proxmox_list_guests", { search: "dokerbox" })).toContain("Did you mean dockerbox?");
});

test("two guests with one name are told apart by the labels in the error", async () => {
  const lab = await startLab();
  lab.guest("k3s-2").config.name = "k3s-1";
  expect(await lab.fail("proxmox_describe", { name: "k3s-1" })).toContain("k3s-1 (VM 101), k3s-1 (VM 102)");
  expect(await lab.ask("proxmox_describe", { name: "k3s-1 (VM 102)" })).toContain("192.0.2.22");
});

test("notes are shown only when asked for, and then redacted", async () => {
  const lab = await startLab();
  expect(await lab.ask("proxmox_describe", { name: "dockerbox" })).not.toContain("/opt/stacks");
  expect(await lab.ask("proxmox_describe", { name: "dockerbox", notes: true })).toContain(
    "> console password: [redacted]",
  );
});

test("a task that ended with WARNINGS: 1 has not failed", async () => {
  const lab = await startLab();
  addTask(lab.state, {
    node: "pve1",
    type: "vzstart",
    id: "200",
    starttime: hoursAgo(1),
    endtime: hoursAgo(0.9),
    status: "WARNINGS: 1",
  });
  expect(await lab.ask("proxmox_tasks")).toContain("ok, with warnings");
  expect(await lab.ask("proxmox_tasks", { failed: true })).toBe("No failed tasks.");
});

test("a long log gives its errors and its true end", async () => {
  const lab = await startLab();
  const log = Array.from({ length: 400 }, (_, index) => `INFO: step ${index}`);
  log[70] = "ERROR: Backup of VM 102 failed - no space left on device";
  const { upid } = addTask(lab.state, {
    node: "pve1",
    type: "vzdump",
    starttime: hoursAgo(1),
    endtime: hoursAgo(0.9),
    status: "job errors",
    log,
  });
  const answer = await lab.ask("proxmox_tasks", { upid });
  expect(answer).toContain("no space left on device");
  expect(answer).toContain("step 399");
  expect(answer).not.toContain("step 200");
  expect(steady(await lab.ask("proxmox_tasks", { name: "k3s-2", failed: true }))).toMatchInlineSnapshot(`
    "Failed tasks of k3s-2 (VM 102): 1, 1 with problems.
    started | task | node | by | took | result | upid
    1h ago | backup k3s-2 | pve1 | root@pam | 6m | failed: "no space left on device" | UPID:pve1:…:vzdump::root@pam:
    Next: proxmox_tasks upid=UPID:pve1:…:vzdump::root@pam:"
  `);
});

test("backups that are overdue, deleted or in a disabled job are problems", async () => {
  const lab = await startLab();
  lab.state.archives = lab.state.archives.filter(
    ({ vmid, time }) => vmid !== 102 && (vmid !== 101 || time < hoursAgo(48) * 1000),
  );
  lab.state.backupJobs.push({ id: "weekly", enabled: 0, schedule: "sat 03:00", all: 1, exclude: "9000" });
  const answer = await lab.ask("proxmox_backups");
  expect(answer).toMatch(/k3s-1.*overdue/);
  expect(answer).toMatch(/k3s-2.*no backup$/m);
  expect(answer).toMatch(/dockerbox.*in no job/);
  expect(answer).toMatch(/weekly.* 6 \| disabled/);
});
