// The Proxmox part of the story in docs/demo.md.
import { DEMO_MACHINES, type DemoMachine, minutesAgo } from "@homelab/mcp-core/demo";
import { addTask, type DemoGuest, type DemoNode, type DemoState, type DemoStorage, GI, seconds } from "./state.js";

const DAY = 24 * 60;
const BOOTED = minutesAgo(23 * DAY + 90);
const { pve1, pve2, nas, dockerbox } = DEMO_MACHINES;

export function demoNode({
  name,
  ip,
  cores,
  memoryGi,
}: Pick<DemoMachine, "name" | "ip" | "cores" | "memoryGi">): DemoNode {
  const devices = ["/dev/nvme0n1", "/dev/nvme1n1"];
  return {
    name,
    ip,
    isOnline: true,
    cores,
    memoryGi,
    bootedAt: BOOTED,
    updates: ["libssl3t64", "openssl", "proxmox-kernel-6.14"],
    disks: devices.map((devpath) => ({
      devpath,
      model: "NVMe 1TB",
      type: "nvme",
      size: 931 * GI,
      health: "PASSED",
      wearout: 94,
    })),
    zfsPools: [
      { name: "rpool", health: "ONLINE", devices: devices.map((device) => ({ name: `${device}p3`, state: "ONLINE" })) },
    ],
    replication: [],
  };
}

/** A running VM with a guest agent and a cloud-init address. */
export function demoVm({ name, ip, mac, uuid, cores, memoryGi, guest }: DemoMachine): DemoGuest {
  const { on = "pve1", id = 100, pool = "local-zfs" } = guest ?? {};
  return {
    vmid: id,
    type: "qemu",
    node: on,
    status: "running",
    startedAt: BOOTED + 60_000,
    ip,
    load: { cpu: 0.18, memory: 0.62, disk: 0.41 },
    pending: {},
    snapshots: [],
    config: {
      name,
      cores,
      memory: String(memoryGi * 1024),
      ostype: "l26",
      onboot: 1,
      agent: "1,fstrim_cloned_disks=1",
      smbios1: `uuid=${uuid}`,
      scsi0: `${pool}:vm-${id}-disk-0,discard=on,size=100G`,
      ide2: `${pool}:vm-${id}-cloudinit,media=cdrom`,
      net0: `virtio=${mac.toUpperCase()},bridge=vmbr0`,
      ipconfig0: `ip=${ip}/24,gw=192.0.2.1`,
      ciuser: "ops",
      cipassword: "canary-cloud-init-password",
    },
  };
}

function container(vmid: number, hostname: string, node: string, status: string): DemoGuest {
  return {
    vmid,
    type: "lxc",
    node,
    status,
    startedAt: BOOTED + 60_000,
    ip: `192.0.2.${vmid - 150}`,
    load: { cpu: 0.02, memory: 0.35, disk: 0.3 },
    pending: {},
    snapshots: [],
    config: {
      hostname,
      cores: 2,
      memory: 2048,
      ostype: "debian",
      onboot: 1,
      unprivileged: 1,
      rootfs: `local-zfs:subvol-${vmid}-disk-0,size=8G`,
      net0: `name=eth0,bridge=vmbr0,hwaddr=02:00:5E:10:01:${vmid.toString(16).toUpperCase()},ip=dhcp,type=veth`,
    },
  };
}

function guests(): DemoGuest[] {
  const k3s = (name: "k3s-1" | "k3s-2" | "k3s-3"): DemoGuest => {
    const vm = demoVm(DEMO_MACHINES[name]);
    return { ...vm, config: { ...vm.config, tags: "k3s" } };
  };
  const docker = demoVm(dockerbox);
  docker.config.description = "Compose projects are in /opt/stacks.\nconsole password: canary-dockerbox-notes";
  docker.snapshots = [
    { name: "fresh-install", snaptime: seconds(minutesAgo(200 * DAY)) },
    { name: "before-upgrade", snaptime: seconds(minutesAgo(12 * DAY)), description: "Docker 27 to 28" },
  ];
  const template = demoVm({
    ...dockerbox,
    name: "debian-13",
    mac: "02:00:5e:10:02:00",
    uuid: "5d3c1a00-7b2e-4c9f-8a41-000000009000",
    guest: { on: "pve1", id: 9000, pool: "local-zfs" },
  });
  Object.assign(template.config, { template: 1, ipconfig0: "ip=dhcp", scsi0: "local-zfs:base-9000-disk-0,size=16G" });
  return [
    k3s("k3s-1"),
    k3s("k3s-2"),
    { ...k3s("k3s-3"), status: "io-error" },
    docker,
    container(200, "unifi", "pve1", "running"),
    container(201, "minecraft", "pve2", "stopped"),
    { ...template, status: "stopped", ip: undefined },
  ];
}

function storages(): DemoStorage[] {
  const isActive = true;
  const onNode = (node: string, usedGi: number): DemoStorage[] => [
    { id: "local", type: "dir", content: "iso,vztmpl", nodes: [node], isActive, usedGi: 14, totalGi: 96 },
    {
      id: "local-zfs",
      type: "zfspool",
      content: "images,rootdir",
      nodes: [node],
      isActive,
      usedGi,
      totalGi: 800,
      config: { pool: "rpool/data" },
    },
  ];
  return [
    ...onNode("pve1", 212),
    ...onNode("pve2", 6),
    {
      id: "scratch",
      type: "lvmthin",
      content: "images",
      nodes: ["pve2"],
      isActive,
      usedGi: 80,
      totalGi: 80,
      grewGi: 31,
    },
    {
      id: "nas-backup",
      type: "nfs",
      content: "backup",
      nodes: ["pve1", "pve2"],
      isShared: true,
      isActive,
      usedGi: 620,
      totalGi: 1024,
      config: { server: nas.ip, export: "/mnt/tank/backups" },
    },
  ];
}

function addHistory(state: DemoState): void {
  const done = (at: number, took = 3): { starttime: number; endtime: number; status: string } => ({
    starttime: seconds(at),
    endtime: seconds(at) + took,
    status: "OK",
  });
  for (const { vmid, type, node, startedAt, config } of state.guests) {
    if (!config.template)
      addTask(state, { node, type: type === "qemu" ? "qmstart" : "vzstart", id: String(vmid), ...done(startedAt) });
  }
  for (const { name } of state.nodes) addTask(state, { node: name, type: "startall", ...done(BOOTED + 30_000, 45) });
  addTask(state, { node: "pve2", type: "vzshutdown", id: "201", ...done(minutesAgo(5 * DAY + 30)) });
  addTask(state, { node: "pve1", type: "qmsnapshot", id: "110", ...done(minutesAgo(12 * DAY)) });
  addTask(state, { node: "pve2", type: "vncproxy", id: "103", ...done(minutesAgo(15), 60) });

  for (const daysAgo of [2, 1, 0]) {
    const time = minutesAgo(daysAgo * DAY + 9 * 60 + 10);
    for (const node of ["pve1", "pve2"]) {
      const saved = state.guests.filter((guest) => guest.node === node && guest.vmid !== 110 && !guest.config.template);
      const log = [
        `INFO: starting new backup job: vzdump ${saved.map(({ vmid }) => vmid).join(" ")} --storage nas-backup --mode snapshot`,
        ...saved.flatMap(({ vmid, type }) => [
          `INFO: Starting Backup of VM ${vmid} (${type})`,
          `INFO: Finished Backup of VM ${vmid} (00:02:10)`,
        ]),
        "INFO: hook: curl https://hc-ping.com/canary-backup-ping",
        "INFO: Backup job finished successfully",
        "TASK OK",
      ];
      addTask(state, { node, type: "vzdump", log, ...done(time, 130 * saved.length) });
      for (const { vmid, type } of saved) {
        state.archives.push({
          vmid,
          storage: "nas-backup",
          time,
          size: Math.round((type === "qemu" ? 21 : 1.2) * GI * (1 - daysAgo / 100)),
        });
      }
    }
  }
}

export function demoState(): DemoState {
  const state: DemoState = {
    clusterName: "homelab",
    isQuorate: true,
    rights: "admin",
    nodes: [demoNode(pve1), demoNode(pve2)],
    guests: guests(),
    storages: storages(),
    tasks: [],
    archives: [],
    backupJobs: [
      {
        id: "nightly",
        type: "vzdump",
        enabled: 1,
        schedule: "02:00",
        storage: "nas-backup",
        mode: "snapshot",
        vmid: "101,102,103,200,201",
        "next-run": seconds(minutesAgo(9 * 60 + 10 - DAY)),
      },
    ],
  };
  addHistory(state);
  return state;
}
