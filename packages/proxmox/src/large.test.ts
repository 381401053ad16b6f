import { DEMO_MACHINES } from "@homelab/mcp-core/demo";
import { expect, onTestFinished, test } from "vitest";
import { startHealthyLab } from "../test/lab.js";
import { addTask, demoVm } from "./demo/index.js";

async function startCrowded() {
  const lab = await startHealthyLab();
  for (let id = 300; id < 340; id++) {
    const guest = { on: "pve1", id, pool: "local-zfs" };
    lab.state.guests.push(demoVm({ ...DEMO_MACHINES.nas, name: `vm-${id}`, guest }));
  }
  return { ...lab, asked: (pattern: RegExp) => lab.sent.filter(({ path }) => pattern.test(path)).length };
}

test("a stopped guest is examined while the others' settings are still awaited, and no backlog is repeated", async () => {
  const lab = await startCrowded();
  Object.assign(lab.guest("vm-339"), { status: "stopped", hastate: "started" });
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  onTestFinished(release);
  lab.hooks.intercept = ({ path }) => (/\/3\d\d\/config$/.test(path) ? held : undefined);
  // The second call comes when the first has given up waiting, and its requests are still queued.
  await lab.ask("proxmox_overview");
  const overview = await lab.ask("proxmox_overview");
  expect(overview).toContain("vm-339 (VM 339): stopped, though HA wants it started");
  expect(overview).not.toContain("Not checked");
  release();
  await lab.ask("proxmox_overview");
  await expect.poll(() => lab.asked(/\/339\/config$/), { timeout: 10_000 }).toBeGreaterThan(0);
  expect(lab.asked(/\/320\/config$/)).toBe(1);
}, 30_000);

test("backup logs are read only back to the oldest failure, when archives tell the rest", async () => {
  const lab = await startCrowded();
  expect(await lab.ask("proxmox_backups", { name: "k3s-1" })).toContain("last backup 9h");
  expect(lab.asked(/\/log$/)).toBe(0);
  const starttime = Math.floor(Date.now() / 1000) - 600;
  const log = ["ERROR: Backup of VM 101 failed - no space left"];
  addTask(lab.state, { node: "pve1", type: "vzdump", starttime, endtime: starttime + 9, status: "job errors", log });
  expect(await lab.ask("proxmox_backups", { name: "k3s-1" })).toContain('"no space left"');
  expect(lab.asked(/\/log$/)).toBe(1);
});

test("a guest whose snapshots could not be read is named on the first page", async () => {
  const lab = await startCrowded();
  for (const guest of lab.state.guests)
    guest.snapshots = Array.from({ length: 10 }, (_, day) => ({ name: `daily-${day}`, snaptime: 1e9 + day }));
  lab.hooks.intercept = ({ path }) =>
    path.endsWith("/339/snapshot") ? new Response(null, { status: 500 }) : undefined;
  expect(await lab.ask("proxmox_list_snapshots")).toMatch(/Not checked:\nvm-339[^]*more lines/);
});
