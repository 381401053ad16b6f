/** The stand-in's cluster. It is plain data, read on every request, so a test may change any of it at any time. */
export interface DemoState {
  /** Absent for a single node. */
  clusterName?: string;
  isQuorate: boolean;
  /** An auditor is a token with the role PVEAuditor. */
  rights: "admin" | "auditor" | "none";
  nodes: DemoNode[];
  guests: DemoGuest[];
  storages: DemoStorage[];
  tasks: DemoTask[];
  backupJobs: Record<string, string | number>[];
  archives: { vmid: number; storage: string; time: number; size: number }[];
  ceph?: { status: string; checks: Record<string, { summary: { message: string } }> };
  /** How the next task ends, instead of "OK". Unless that is a success, it has no effect. */
  nextTask?: { status: string; log: string[] };
}

export interface DemoNode {
  name: string;
  ip: string;
  isOnline: boolean;
  cores: number;
  memoryGi: number;
  bootedAt: number;
  updates: string[];
  disks: Record<string, string | number>[];
  zfsPools: { name: string; health: string; devices: { name: string; state: string; cksum?: number }[] }[];
  replication: Record<string, string | number>[];
}

export interface DemoGuest {
  vmid: number;
  type: "qemu" | "lxc";
  node: string;
  /** "running", "stopped", "paused" or "io-error". */
  status: string;
  startedAt: number;
  /** As Proxmox keeps it: `smbios1` holds the uuid, `net0` the MAC, `ipconfig0` a fixed address. */
  config: Record<string, string | number>;
  pending: Record<string, string | number>;
  /** What the guest itself reports. Without it, its agent does not answer. */
  ip?: string;
  hastate?: string;
  pool?: string;
  /** The share of its CPUs, memory and root disk that it uses. */
  load: { cpu: number; memory: number; disk: number };
  snapshots: { name: string; snaptime: number; description?: string; vmstate?: number }[];
}

export interface DemoStorage {
  id: string;
  type: string;
  content: string;
  /** Several, if it is shared. */
  nodes: string[];
  isShared?: boolean;
  isActive: boolean;
  usedGi: number;
  totalGi: number;
  /** Growth over the last day. */
  grewGi?: number;
  config?: Record<string, string>;
}

export interface DemoTask {
  upid: string;
  node: string;
  type: string;
  id: string;
  user: string;
  starttime: number;
  endtime?: number;
  status?: string;
  log: string[];
  /** Ends a running task. It is called when the task's status is asked for the second time. */
  finish?(): void;
  wasPolled?: boolean;
}

export const GI = 1024 ** 3;

export function seconds(milliseconds = Date.now()): number {
  return Math.floor(milliseconds / 1000);
}

export function nameOf({ config }: DemoGuest): string {
  return String(config.name ?? config.hostname);
}

export function addTask(
  state: DemoState,
  task: Pick<DemoTask, "node" | "type" | "starttime"> & Partial<DemoTask>,
): DemoTask {
  const { node, type, starttime, id = "", user = "root@pam", log = [] } = task;
  const pid = 4096 + state.tasks.length;
  const numbers = [pid, pid * 97, starttime].map((value) => value.toString(16).toUpperCase().padStart(8, "0"));
  const added = { ...task, id, user, log, upid: ["UPID", node, ...numbers, type, id, user, ""].join(":") };
  state.tasks.push(added);
  return added;
}
