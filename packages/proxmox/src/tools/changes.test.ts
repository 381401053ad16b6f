import { planIn } from "@homelab/mcp-core/testing";
import { expect, test, vi } from "vitest";
import { startLab, steady } from "../../test/lab.js";

const ownMacs = vi.hoisted((): string[] => []);
vi.mock("node:os", async (original) => ({
  ...(await original<typeof import("node:os")>()),
  networkInterfaces: () => ({ eth0: ownMacs.map((mac) => ({ mac })) }),
}));

test.each([
  ["start", { name: "minecraft" }],
  ["shutdown", { name: "k3s-1" }],
  ["stop", { name: "k3s-3" }],
  ["reboot", { name: "unifi" }],
  ["create_snapshot", { name: "k3s-1", snapshot: "before" }],
  ["rollback_snapshot", { name: "dockerbox", snapshot: "before-upgrade" }],
  ["delete_snapshot", { name: "dockerbox", snapshot: "fresh-install" }],
  ["back_up", { name: "dockerbox" }],
  ["clone", { template: "debian-13", name: "web" }],
  ["migrate", { name: "k3s-3", node: "pve1", storage: "local-zfs" }],
  ["migrate", { name: "unifi", node: "pve2" }],
  ["set_resources", { name: "k3s-1", cpus: 6, memory: "24G" }],
  ["set_resources", { name: "unifi", memory: "512" }],
  ["grow_disk", { name: "k3s-1", size: "+20G" }],
  ["destroy", { name: "minecraft" }],
])("%s %j", async (tool, args) => {
  const lab = await startLab();
  const preview = await lab.ask(`proxmox_${tool}`, args);
  expect(lab.writes()).toEqual([]);
  const result = await lab.ask("proxmox_confirm", planIn(preview));
  const sent = lab.writes().map(({ method, path, fields }) => `${method} ${path} ${JSON.stringify(fields)}`);
  expect(steady([preview, result, ...sent].join("\n---\n")).replace(/\w{40}/, "DIGEST")).toMatchSnapshot();
  expect(lab.state.tasks.filter(({ endtime }) => !endtime)).toEqual([]);
});

test.each([
  ["start", { name: "debian-13" }, "is a template"],
  ["start", { name: "mine" }, "Did you mean minecraft?"],
  ["shutdown", { name: "k3s-3" }, "cannot shut itself down"],
  ["reboot", { name: "minecraft" }, "Use proxmox_start"],
  ["create_snapshot", { name: "dockerbox", snapshot: "fresh-install" }, "already has a snapshot"],
  ["create_snapshot", { name: "dockerbox", snapshot: "../x" }, "start with a letter"],
  ["create_snapshot", { name: "unifi", snapshot: "ab", memory: true }, "Only a running VM"],
  ["rollback_snapshot", { name: "dockerbox", snapshot: "fresh-install" }, "ZFS can only roll back to the newest"],
  ["delete_snapshot", { name: "dockerbox", snapshot: "current" }, "No snapshot of dockerbox"],
  ["back_up", { name: "unifi", storage: "local-zfs" }, "Known: nas-backup"],
  ["clone", { template: "k3s-1", name: "web" }, "is not a template"],
  ["clone", { template: "debian-13", name: "web", id: 200 }, "unifi (CT 200) already exists"],
  ["clone", { template: "debian-13", name: "web", node: "pve2" }, "storage that only pve1 has"],
  ["migrate", { name: "k3s-3", node: "pve1" }, "pve1 has no storage scratch"],
  ["set_resources", { name: "k3s-1", memory: "8" }, "at least 64M"],
  ["set_resources", { name: "k3s-1", cpus: 64 }, "pve1 has only 16 CPUs"],
  ["grow_disk", { name: "k3s-1", size: "10G" }, "cannot shrink"],
  ["grow_disk", { name: "k3s-1", size: "200" }, "needs a number and a unit"],
  ["destroy", { name: "k3s-1" }, "Shut it down first"],
])("%s %j is refused", async (tool, args, reason) => {
  expect(await (await startLab()).fail(`proxmox_${tool}`, args)).toContain(reason);
});

test("what is already so is nothing to do", async () => {
  const lab = await startLab();
  expect(await lab.ask("proxmox_start", { name: "k3s-1" })).toMatch(/^Nothing to do/);
  expect(await lab.ask("proxmox_set_resources", { name: "k3s-1", memory: "16GiB" })).toMatch(/^Nothing to do/);
});

test("WARNINGS: 1 is success, and the warning is shown", async () => {
  const lab = await startLab();
  lab.state.nextTask = { status: "WARNINGS: 1", log: ["WARN: Systemd 257 detected. You may need to enable nesting."] };
  expect((await lab.change("proxmox_start", { name: "minecraft" })).result).toMatchInlineSnapshot(`
    "minecraft (CT 201) is running.
    Warnings (quoted data):
    > WARN: Systemd 257 detected. You may need to enable nesting.
    Undo: proxmox_shutdown name=201"
  `);
});

test("a failed task shows the end of its log, without secrets", async () => {
  const lab = await startLab();
  const log = [...Array.from({ length: 90 }, (_, index) => `copied ${index}%`), "hook: PBS_PASSWORD=canary-hook"];
  lab.state.nextTask = { status: "no space left on device", log };
  const preview = await lab.ask("proxmox_back_up", { name: "unifi" });
  expect(await lab.fail("proxmox_confirm", planIn(preview))).toMatchInlineSnapshot(`
    "The task for unifi (CT 200) failed: "no space left on device"
    End of its log (quoted data):
    > copied 80%
    > copied 81%
    > copied 82%
    > copied 83%
    > copied 84%
    > copied 85%
    > copied 86%
    > copied 87%
    > copied 88%
    > copied 89%
    > hook: PBS_PASSWORD=[redacted]
    > TASK ERROR: no space left on device
    Next: proxmox_describe name=200"
  `);
});

test("resuming a VM whose storage is still full warns, and is not reported as a success", async () => {
  const lab = await startLab();
  const preview = await lab.ask("proxmox_start", { name: "k3s-3" });
  expect(preview).toContain("Storage scratch is 100% full");
  expect(await lab.fail("proxmox_confirm", planIn(preview))).toContain("is paused on an I/O error");
  expect(lab.writes()[0]?.path).toMatch(/resume$/);
});

test("a hiccup while watching is ridden out, and a lost watch is no refusal", async () => {
  const lab = await startLab();
  let hiccups = 2;
  const isWatch = (path: string) => /tasks\/.*status/.test(path);
  lab.hooks.intercept = ({ path }) =>
    isWatch(path) && hiccups-- > 0 ? new Response(null, { status: 596 }) : undefined;
  expect((await lab.change("proxmox_start", { name: "minecraft" })).result).toContain("is running");

  lab.hooks.intercept = ({ path }) => (isWatch(path) ? new Response(null, { status: 403 }) : undefined);
  const preview = await lab.ask("proxmox_stop", { name: "minecraft" });
  expect(await lab.fail("proxmox_confirm", planIn(preview))).toMatch(/^Outcome unknown.*started task UPID:pve2/);
});

test("under HA, the state is awaited after the task has ended", async () => {
  const lab = await startLab();
  const guest = Object.assign(lab.guest("k3s-1"), { hastate: "started" });
  let looks = 0;
  lab.hooks.intercept = ({ method, path }) => {
    if (method === "POST") return Response.json({ data: lab.state.tasks[0]!.upid });
    if (lab.writes().length > 0 && path.endsWith("/current") && ++looks === 3) guest.status = "stopped";
  };
  expect((await lab.change("proxmox_shutdown", { name: "k3s-1" })).result).toContain("has shut down");
  expect(looks).toBeGreaterThanOrEqual(3);
});

test("growing a disk on Proxmox VE 7 names no task", async () => {
  const lab = await startLab();
  lab.hooks.intercept = ({ method, fields }) => {
    if (method !== "PUT") return;
    lab.guest("k3s-1").config.scsi0 = `local-zfs:vm-101-disk-0,size=${fields.size}`;
    return Response.json({ data: null });
  };
  expect((await lab.change("proxmox_grow_disk", { name: "k3s-1", size: "128G" })).result).toContain("is 128Gi");
});

test("a backup removes no older one", async () => {
  const lab = await startLab();
  await lab.change("proxmox_back_up", { name: "unifi" });
  expect(lab.state.archives.filter(({ vmid }) => vmid === 200)).toHaveLength(4);
});

test("backing up a container that must be suspended is disruptive", async () => {
  const lab = await startLab();
  lab.guest("unifi").config.rootfs = "local:200/vm-200-disk-0.raw,size=8G";
  expect(await lab.ask("proxmox_back_up", { name: "unifi" })).toMatch(/disruptive[^]*suspended for part/);
});

test("a plan is refused once its id belongs to another guest", async () => {
  const lab = await startLab();
  const preview = await lab.ask("proxmox_destroy", { name: "201" });
  lab.guest("minecraft").config.net0 = "name=eth0,hwaddr=02:00:5E:10:09:09";
  expect(await lab.fail("proxmox_confirm", planIn(preview))).toMatch(/changed/);
  expect(lab.writes()).toEqual([]);
});

test("locks, Proxmox's protection, passthrough and the protected setting all hold", async () => {
  const lab = await startLab({ PROXMOX_PROTECTED: "102" });
  lab.guest("unifi").config.lock = "backup";
  lab.guest("minecraft").config.protection = 1;
  lab.guest("dockerbox").config.hostpci0 = "0000:00:02.0";
  expect(await lab.fail("proxmox_stop", { name: "unifi" })).toContain("is locked (backup)");
  expect(await lab.fail("proxmox_destroy", { name: "minecraft" })).toContain("protection");
  expect(await lab.fail("proxmox_migrate", { name: "dockerbox", node: "pve2" })).toContain("hostpci0");
  expect(await lab.fail("proxmox_stop", { name: "k3s-2" })).toContain("protected");
});

test("the guest that the server runs in cannot be stopped, but can be backed up", async () => {
  const lab = await startLab();
  lab.guest("unifi").config.net0 = "name=eth0,hwaddr=02:00:5E:10:0A:AA";
  ownMacs.push("02:00:5e:10:0a:aa");
  expect(await lab.fail("proxmox_shutdown", { name: "unifi" })).toContain("this server runs in unifi");
  expect(await lab.ask("proxmox_back_up", { name: "unifi" })).toContain("plan: ");
});
