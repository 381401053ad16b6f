import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as shapes from "../src/api/shapes.js";
import { parseConfig } from "../src/cluster/config.js";
import { proxmox } from "../src/index.js";
import { type Sent, startLab } from "./lab.js";

const folder = process.env.CONTRACTS_DIR;
if (!folder) throw new Error("Set CONTRACTS_DIR");
const read = (file: string) => JSON.parse(readFileSync(join(folder, "proxmox", `${file}.json`), "utf8"));

const flatten = (nodes: any[]): any[] => nodes.flatMap((node) => [node, ...flatten(node.children ?? [])]);
const routes = flatten(read("apidoc"));

/** How a request departs from the API's schema, in which a parameter is required unless it is marked optional. */
function violations({ method, path, fields }: Pick<Sent, "method" | "path" | "fields">): string[] {
  const matches = routes.flatMap((route) => {
    const match = new RegExp(`^${route.path.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)").replace(/\{.*?\}/g, "[^/]+")}$`).exec(
      path,
    );
    return match && route.info?.[method] ? [{ info: route.info[method], inPath: { ...match.groups } }] : [];
  });
  const [route] = matches.sort((a, b) => Object.keys(a.inPath).length - Object.keys(b.inPath).length);
  if (!route) return [`${method} ${path} does not exist`];
  const declared: Record<string, any> = route.info.parameters?.properties ?? {};
  const given = { ...fields, ...route.inPath };
  const problems = Object.keys(declared).flatMap((name) =>
    declared[name].optional || name in given ? [] : `${name} is missing`,
  );
  for (const [name, value] of Object.entries(given)) {
    if (!declared[name]) problems.push(`${name} is unknown`);
    else if (!fits(decodeURIComponent(value), declared[name])) problems.push(`${name}=${value} does not fit`);
  }
  if (route.info.allowtoken === 0) problems.push("tokens may not call it");
  return problems.map((problem) => `${method} ${path}: ${problem}`);
}

function fits(
  value: string,
  { type, enum: choices, pattern, minimum = -Infinity, maximum = Infinity, maxLength = Infinity }: any,
) {
  if (type === "boolean") return value === "0" || value === "1";
  if (type === "integer") return /^\d+$/.test(value) && Number(value) >= minimum && Number(value) <= maximum;
  if (choices) return choices.includes(value);
  return value.length <= maxLength && (!pattern || new RegExp(`^(?:${pattern})$`).test(value));
}

test("the check itself finds faults", () => {
  expect(
    violations({ method: "POST", path: "/nodes/a/lxc/100/migrate", fields: { targetstorage: "x", restart: "true" } }),
  ).toHaveLength(3);
  expect(violations({ method: "GET", path: "/nodes/a/lxc/100/agent/ping", fields: {} })).toHaveLength(1);
});

test("every request of every tool is in the API's schema", async () => {
  const lab = await startLab();
  Object.assign(
    lab.state.storages.find(({ id }) => id === "scratch")!,
    { type: "rbd", usedGi: 40 },
  );
  lab.state.storages.push({
    id: "shared",
    type: "nfs",
    content: "images,rootdir",
    nodes: ["pve1", "pve2"],
    isShared: true,
    isActive: true,
    usedGi: 1,
    totalGi: 900,
  });
  lab.guest("debian-13").config.scsi0 = "shared:9000/base-9000-disk-0.qcow2,size=16G";
  const container = structuredClone(lab.guest("minecraft"));
  lab.state.guests.push({ ...container, vmid: 9001, config: { ...container.config, hostname: "alpine", template: 1 } });

  const reads: [string, object?][] = [
    ["nodes"],
    ["list_guests"],
    ["storage"],
    ["storage", { name: "scratch" }],
    ["tasks", { failed: true, since: "2h" }],
    ["list_snapshots"],
    ["backups"],
    ["overview"],
    ["diagnose", { name: "k3s-3" }],
    ...["k3s-1", "unifi"].flatMap((name): [string, object][] => [
      ["describe", { name }],
      ["tasks", { name, log: true }],
    ]),
    ...["k3s-1", "unifi", "pve1", "scratch"].flatMap((name) =>
      ["1h", "1d", "7d", "30d", "1y"].map((since): [string, object] => ["usage", { name, since }]),
    ),
  ];
  const changes: [string, object][] = [
    ["start", { name: "k3s-3" }],
    ["create_snapshot", { name: "k3s-2", snapshot: "live", memory: true }],
    ["clone", { template: "debian-13", name: "a", node: "pve2", storage: "local-zfs", id: 500 }],
    ["clone", { template: "alpine", name: "b", linked: true }],
    ...["k3s-1", "unifi"].flatMap((name): [string, object][] => [
      ["create_snapshot", { name, snapshot: "s1", description: "x" }],
      ["rollback_snapshot", { name, snapshot: "s1" }],
      ["delete_snapshot", { name, snapshot: "s1" }],
      ["back_up", { name, mode: "stop" }],
      ["set_resources", { name, cpus: 3, memory: "3G" }],
      ["grow_disk", { name, size: "+1.5G" }],
      ["reboot", { name }],
      ["migrate", { name, node: "pve2", storage: "shared" }],
      ["stop", { name }],
      ["start", { name }],
      ["shutdown", { name }],
      ["destroy", { name }],
    ]),
  ];
  for (const [tool, args] of reads) await lab.ask(`proxmox_${tool}`, { ...args });
  for (const [tool, args] of changes) await lab.change(`proxmox_${tool}`, { ...args });
  lab.state.rights = "none";
  await lab.fail("proxmox_list_guests");

  const called = [...reads, ...changes].map(([tool]) => `proxmox_${tool}`);
  expect(proxmox.tools.map(({ name }) => name).filter((name) => !called.includes(name))).toEqual([]);
  expect(lab.writes()).toHaveLength(changes.length);
  expect([...lab.sent, { method: "GET", path: "/version", fields: {} }].flatMap(violations)).toEqual([]);
});

describe("recorded answers", () => {
  test.each([
    ["cluster-backup", shapes.backupJobs],
    ["cluster-resources", shapes.resources],
    ["cluster-status", shapes.members],
    ["cluster-tasks", shapes.tasks],
    ["node-tasks-vzdump", shapes.tasks],
    ["disks-list", shapes.disks],
    ["disks-zfs", shapes.zfsPools],
    ["disks-zfs-pool", shapes.zfsDetail],
    ["lxc-status-current", shapes.guestStatus],
    ["qemu-status-current", shapes.guestStatus],
    ["node-status", shapes.nodeStatus],
    ["qemu-snapshots", shapes.snapshots],
    ["storage-config", shapes.storageConfigs],
    ["storage-content", shapes.volumes],
    ["task-log", shapes.taskLog],
    ["task-status-failed", shapes.taskStatus],
    ["task-status-ok", shapes.taskStatus],
    ["task-status-running", shapes.taskStatus],
  ] as const)("%s has the shape that we read", (file, shape) => {
    expect(shape.safeParse(read(`responses/${file}`).data).error).toBeUndefined();
  });

  test("configurations give their disks, cards and addresses", () => {
    const vm = parseConfig(read("responses/qemu-config").data, "qemu");
    expect(vm.disks.map(({ key }) => key)).toEqual(["ide0", "sata0", "scsi0", "unused0", "virtio0"]);
    expect(vm).toMatchObject({ memory: 2 * 1024 ** 3, staticAddresses: ["192.168.1.10"], nics: [{ bridge: "vmbr0" }] });
    expect(parseConfig(read("responses/lxc-config").data, "lxc")).toMatchObject({
      startsOnBoot: true,
      staticAddresses: [],
      disks: [
        { key: "mp0", storage: undefined, isBackedUp: false },
        { key: "rootfs", storage: "vmstore", size: 30 * 1024 ** 3, isBackedUp: true },
      ],
    });
  });

  test("the tools answer from them", async () => {
    const lab = await startLab();
    const files: [RegExp, string][] = [
      [/^\/cluster\/resources/, "cluster-resources"],
      [/^\/cluster\/status/, "cluster-status"],
      [/^\/cluster\/backup/, "cluster-backup"],
      [/^\/storage$/, "storage-config"],
      [/node\d\/status$/, "node-status"],
      [/config$/, "qemu-config"],
      [/current$/, "qemu-status-current"],
      [/snapshot$/, "qemu-snapshots"],
      [/tasks$/, "node-tasks-vzdump"],
      [/log$/, "task-log"],
      [/content$/, "storage-content"],
      [/disks\/list$/, "disks-list"],
      [/zfs$/, "disks-zfs"],
      [/zfs\/rpool$/, "disks-zfs-pool"],
    ];
    lab.hooks.intercept = ({ path }) => {
      const file = files.find(([pattern]) => pattern.test(path))?.[1];
      return Response.json(file ? read(`responses/${file}`) : { data: [] });
    };
    expect(await lab.ask("proxmox_list_guests")).toContain("Guests: 4. 1 running, 2 stopped, 1 template.");
    expect(await lab.ask("proxmox_nodes")).toMatch(/has quorum: 4 of 4[^]*7\.4-16/);
    expect(await lab.ask("proxmox_describe", { name: "server1" })).toContain("virtio0: 64Gi on local-lvm");
    expect(await lab.ask("proxmox_list_snapshots", { name: "100" })).toMatch(/: 2\.[^]*snap2[^]*snap1.*with memory/);
    expect(await lab.ask("proxmox_backups")).toMatch(/server1.*2Gi[^]*backup-2.*disabled/);
    expect(await lab.ask("proxmox_storage")).toContain("node1/rpool");
    const overview = await lab.ask("proxmox_overview");
    expect(overview).toMatch(/^(?:No|0) problems/);
    expect(overview).not.toContain("Not checked");
  });

  test.each([
    ["pve8_guest", "k3s-1", "memory (of 4Gi)"],
    ["pve8_node", "pve1", "io wait"],
    ["pve9_qemu", "k3s-1", "io pressure"],
    ["pve9_lxc", "unifi", "root disk (of 63Gi)"],
    ["pve9_node", "pve1", "ZFS cache"],
  ])("the history %s is summed up", async (file, name, metric) => {
    const lab = await startLab();
    lab.hooks.intercept = ({ path }) =>
      path.endsWith("rrddata") ? Response.json(read(`rrd/${file}_rrddata`)) : undefined;
    const answer = await lab.ask("proxmox_usage", { name, since: "2020-01-01" });
    expect(answer).toContain(metric);
    expect(answer).toMatch(/^memory \(of/m);
    expect(answer).not.toMatch(/NaN|undefined|no data/);
  });
});
