import { DEMO_MACHINES, type DemoMachine, minutesAgo } from "@homelab/mcp-core/demo";

export const GI = 1024 ** 3;
export const DAY = 24 * 60;

export interface DemoUnit {
  description: string;
  port?: number;
  /** Its main process. */
  argv: string[];
  memoryMi: number;
  cpuPercent?: number;
  environment?: string;
  /** Minutes ago, and the text. */
  log: [number, string][];
  restartedAt?: number;
}

export interface DemoHost {
  machine: DemoMachine;
  kernel: string;
  newKernel?: string;
  bootedAt: number;
  load: string;
  usedMemoryGi: number;
  mounts: { source: string; mount: string; type: string; sizeGi: number; share: number }[];
  pools: { name: string; sizeGi: number; share: number; disks: string[] }[];
  disks: { name: string; model: string; sizeGi: number; celsius: number; hours: number }[];
  /** Gibibytes of each entry of a folder. */
  folders: Record<string, Record<string, number>>;
  units: Record<string, DemoUnit>;
  upgradable: string[];
  upgraded: [minutesAgo: number, change: string][];
  fstab: string[];
}

function ssh(): DemoUnit {
  const log: DemoUnit["log"] = [[12, "Accepted publickey for mcp from 192.0.2.50 port 50122 ssh2"]];
  return { description: "OpenBSD Secure Shell server", port: 22, argv: ["sshd: /usr/sbin/sshd -D"], memoryMi: 9, log };
}

/** A new copy of the hosts of docs/demo.md. */
export function demoHosts(): Record<string, DemoHost> {
  return { pve1: pve1(), dockerbox: dockerbox(), nas: nas() };
}

function pve1(): DemoHost {
  return {
    machine: DEMO_MACHINES.pve1,
    kernel: "6.8.12-9-pve",
    newKernel: "6.8.12-11-pve",
    bootedAt: minutesAgo(41 * DAY),
    load: "2.10 1.94 1.88",
    usedMemoryGi: 43,
    mounts: [{ source: "rpool/ROOT/pve-1", mount: "/", type: "zfs", sizeGi: 1100, share: 0.01 }],
    pools: [{ name: "rpool", sizeGi: 1860, share: 0.41, disks: ["nvme0n1", "nvme1n1"] }],
    disks: ["nvme0n1", "nvme1n1"].map((name) => ({
      name,
      model: "Samsung SSD 980 PRO 2TB",
      sizeGi: 1863,
      celsius: 44,
      hours: 14_200,
    })),
    folders: { "/": { usr: 6.1, var: 4.6, etc: 0.01 } },
    units: {
      "ssh.service": ssh(),
      "pveproxy.service": {
        description: "PVE API Proxy Server",
        port: 8006,
        argv: ["pveproxy"],
        memoryMi: 160,
        cpuPercent: 2,
        log: [[90, "starting 1 worker(s)"]],
      },
    },
    upgradable: ["pve-manager/stable 8.4.5 all [upgradable from: 8.4.1]"],
    upgraded: [[3 * DAY, "proxmox-kernel-6.8:all 6.8.12-9 6.8.12-11"]],
    fstab: ["proc /proc proc defaults 0 0"],
  };
}

function dockerbox(): DemoHost {
  return {
    machine: DEMO_MACHINES.dockerbox,
    kernel: "6.1.0-37-amd64",
    bootedAt: minutesAgo(12 * DAY),
    load: "0.84 0.71 0.66",
    usedMemoryGi: 5.2,
    mounts: [
      { source: "/dev/sda1", mount: "/", type: "ext4", sizeGi: 98, share: 0.58 },
      { source: "//192.0.2.40/media", mount: "/mnt/media", type: "cifs", sizeGi: 7300, share: 0.91 },
    ],
    pools: [],
    disks: [],
    folders: { "/": { var: 49, srv: 5.4, usr: 2.3 }, "/var": { lib: 47, log: 1.8 } },
    units: {
      "ssh.service": ssh(),
      "docker.service": {
        description: "Docker Application Container Engine",
        argv: ["/usr/bin/dockerd", "-H", "fd://", "--containerd=/run/containerd/containerd.sock"],
        memoryMi: 140,
        cpuPercent: 4,
        log: [[12 * DAY, 'level=info msg="API listen on /run/docker.sock"']],
      },
      "cloudflared.service": {
        description: "cloudflared",
        argv: ["/usr/bin/cloudflared", "tunnel", "run", "--token", "canary-host-tunnel-5e1f"],
        memoryMi: 38,
        log: [[300, "INF Registered tunnel connection connIndex=0"]],
      },
    },
    upgradable: ["openssl/stable-security 3.0.17-1 amd64 [upgradable from: 3.0.16-1]"],
    upgraded: [[6 * 60, "tzdata:all 2025a-0+deb12u1 2025b-0+deb12u1"]],
    fstab: [
      "/dev/sda1 / ext4 errors=remount-ro 0 1",
      "//192.0.2.40/media /mnt/media cifs _netdev,username=media,password=canary-host-cifs-91c2 0 0",
    ],
  };
}

function nas(): DemoHost {
  return {
    machine: DEMO_MACHINES.nas,
    kernel: "6.1.0-37-amd64",
    bootedAt: minutesAgo(63 * DAY),
    load: "0.31 0.28 0.25",
    usedMemoryGi: 3.1,
    mounts: [
      { source: "/dev/sdc2", mount: "/", type: "ext4", sizeGi: 220, share: 0.06 },
      { source: "tank", mount: "/mnt/tank", type: "zfs", sizeGi: 7300, share: 0.91 },
    ],
    pools: [{ name: "tank", sizeGi: 7430, share: 0.895, disks: ["sda", "sdb"] }],
    disks: ["sda", "sdb"].map((name) => ({
      name,
      model: "WDC WD80EFZZ-68BTXN0",
      sizeGi: 7452,
      celsius: 37,
      hours: 21_900,
    })),
    folders: {
      "/": { usr: 8, var: 5.2 },
      "/mnt/tank": { media: 4310, backups: 1720, photos: 590, documents: 23 },
      "/mnt/tank/media": { movies: 2480, tv: 1710, music: 120 },
      "/mnt/tank/backups": { proxmox: 1290, restic: 430 },
    },
    units: {
      "ssh.service": ssh(),
      "smbd.service": {
        description: "Samba SMB Daemon",
        port: 445,
        argv: ["/usr/sbin/smbd", "--foreground", "--no-process-group"],
        memoryMi: 64,
        cpuPercent: 6,
        log: [[200, "media connect to service media initially as user media"]],
      },
      "offsite-sync.service": {
        description: "Off-site copy of the photos",
        argv: ["/usr/local/bin/offsite-sync", "-k", "canary-host-sync-77ab", "/mnt/tank/photos"],
        memoryMi: 85,
        environment: "SYNC_PASSWORD=canary-host-env-30d4",
        log: [
          [55, "signing in with canary-host-env-30d4"],
          [54, "copied 212 files"],
        ],
      },
    },
    upgradable: [],
    upgraded: [[9 * DAY, "samba:amd64 2:4.17.12+dfsg-0+deb12u1 2:4.17.12+dfsg-0+deb12u2"]],
    fstab: ["/dev/sdc2 / ext4 errors=remount-ro 0 1"],
  };
}
