export interface DemoMachine {
  name: string;
  ip: string;
  mac: string;
  uuid: string;
  cores: number;
  memoryGi: number;
  /** For a virtual machine: its hypervisor, its id there and the pool that holds its disk. */
  guest?: { on: string; id: number; pool: string };
}

function machine(
  name: string,
  host: number,
  cores: number,
  memoryGi: number,
  guest?: DemoMachine["guest"],
): DemoMachine {
  const hex = host.toString(16).padStart(2, "0");
  const uuid = `5d3c1a${hex}-7b2e-4c9f-8a41-0000000000${hex}`;
  return { name, ip: `192.0.2.${host}`, mac: `02:00:5e:10:00:${hex}`, uuid, cores, memoryGi, guest };
}

/** The demo lab's machines. Every stand-in describes these, so that the systems agree. docs/demo.md tells the story. */
export const DEMO_MACHINES = {
  router: machine("router", 1, 4, 1),
  pve1: machine("pve1", 11, 16, 64),
  pve2: machine("pve2", 12, 8, 32),
  "k3s-1": machine("k3s-1", 21, 4, 16, { on: "pve1", id: 101, pool: "local-zfs" }),
  "k3s-2": machine("k3s-2", 22, 4, 16, { on: "pve1", id: 102, pool: "local-zfs" }),
  "k3s-3": machine("k3s-3", 23, 4, 8, { on: "pve2", id: 103, pool: "scratch" }),
  dockerbox: machine("dockerbox", 30, 4, 8, { on: "pve1", id: 110, pool: "local-zfs" }),
  nas: machine("nas", 40, 4, 16),
} satisfies Record<string, DemoMachine>;

/** Public names are `<app>.` and this. */
export const DEMO_DOMAIN = "lab.example";

const startedAt = Date.now();

/** Epoch milliseconds, counted back from the demo's start, so that its times are always recent. */
export function minutesAgo(minutes: number): number {
  return startedAt - minutes * 60_000;
}
