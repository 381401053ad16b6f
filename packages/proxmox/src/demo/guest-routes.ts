import { createHash } from "node:crypto";
import { type Context, Hono } from "hono";
import { macsOf, parseConfig } from "../cluster/config.js";
import { data, fail, GUEST, guestIn, history } from "./respond.js";
import { type DemoGuest, type DemoState, GI, nameOf, seconds } from "./state.js";

export function figuresOf({ config, type, status, load, startedAt }: DemoGuest): Record<string, number> {
  const { cores = 1, sockets, memory, disks } = parseConfig(config, type);
  const maxdisk = disks[0]?.size ?? 0;
  const limits = { maxcpu: cores * sockets, maxmem: memory, maxdisk };
  if (status === "stopped") return { ...limits, uptime: 0, cpu: 0, mem: 0, disk: 0 };
  return {
    ...limits,
    uptime: seconds() - seconds(startedAt),
    cpu: status === "running" ? load.cpu : 0,
    mem: Math.round(memory * load.memory),
    // Proxmox cannot see inside a VM's disk.
    disk: type === "lxc" ? Math.round(maxdisk * load.disk) : 0,
  };
}

export function digestOf({ config, pending }: DemoGuest): string {
  return createHash("sha1")
    .update(JSON.stringify([config, pending]))
    .digest("hex");
}

function macOf({ config, type }: DemoGuest): string | undefined {
  return macsOf(parseConfig(config, type))[0];
}

export function guestRoutes(state: DemoState): Hono {
  const withAgent = (c: Context): DemoGuest => {
    const guest = guestIn(state, c);
    return guest.status === "running" && guest.ip ? guest : fail(500, "QEMU guest agent is not running");
  };
  return new Hono()
    .basePath(GUEST)
    .get("/config", (c) => {
      const guest = guestIn(state, c);
      return data({ ...guest.config, ...guest.pending, digest: digestOf(guest) });
    })
    .get("/pending", (c) => {
      const { config, pending } = guestIn(state, c);
      return data(
        Object.keys({ ...config, ...pending }).map((key) => ({ key, value: config[key], pending: pending[key] })),
      );
    })
    .get("/status/current", (c) => {
      const guest = guestIn(state, c);
      // A paused VM is "running"; only qmpstatus tells.
      const status = guest.status === "stopped" ? "stopped" : "running";
      const qmpstatus = guest.type === "qemu" ? guest.status : undefined;
      return data({ name: nameOf(guest), status, qmpstatus, lock: guest.config.lock, ...figuresOf(guest) });
    })
    .get("/snapshot", (c) => {
      const { snapshots } = guestIn(state, c);
      return data([...snapshots, { name: "current", description: "You are here!", parent: snapshots.at(-1)?.name }]);
    })
    .get("/rrddata", (c) => {
      const { cpu = 0, uptime, ...figures } = figuresOf(guestIn(state, c));
      return history(c, (_, wave) =>
        uptime ? { ...figures, cpu: cpu * wave, netin: 48_000 * wave, diskwrite: 310_000 * wave } : {},
      );
    })
    .get("/migrate", (c) => {
      const { config, status } = guestIn(state, c);
      return data({
        running: Number(status !== "stopped"),
        local_resources: Object.keys(config).filter((key) => /^(?:hostpci|usb)\d/.test(key)),
      });
    })
    .get("/interfaces", (c) => {
      const guest = guestIn(state, c);
      const cards = [
        { name: "lo", hwaddr: "00:00:00:00:00:00", inet: "127.0.0.1/8" },
        { name: "eth0", hwaddr: macOf(guest), inet: guest.ip && `${guest.ip}/24`, inet6: "fe80::5eff:fe10:1/64" },
      ];
      return data(guest.status === "running" ? cards : null);
    })
    .get("/agent/network-get-interfaces", (c) => {
      const guest = withAgent(c);
      const card = (name: string, mac: string | undefined, ...cidrs: string[]): object => ({
        name,
        "hardware-address": mac,
        "ip-addresses": cidrs.map((cidr) => ({ "ip-address": cidr.split("/")[0], prefix: Number(cidr.split("/")[1]) })),
      });
      const result = [
        card("lo", "00:00:00:00:00:00", "127.0.0.1/8"),
        card("cni0", "6a:1f:00:00:00:01", "10.42.0.1/24"),
        card("eth0", macOf(guest), "192.0.2.250/32", `${guest.ip}/24`, "fe80::5eff:fe10:1/64"),
      ];
      return data({ result });
    })
    .get("/agent/get-fsinfo", (c) => {
      const root = {
        mountpoint: "/",
        type: "ext4",
        "used-bytes": Math.round(98 * GI * withAgent(c).load.disk),
        "total-bytes": 98 * GI,
      };
      return data({
        result: [root, { mountpoint: "/snap/core/1", type: "squashfs", "used-bytes": 4096, "total-bytes": 4096 }],
      });
    });
}
