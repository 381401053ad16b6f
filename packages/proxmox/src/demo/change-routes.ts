import { randomUUID } from "node:crypto";
import { type Context, Hono } from "hono";
import { parseConfig, storageIdsOf } from "../cluster/config.js";
import { digestOf } from "./guest-routes.js";
import { data, fail, GUEST, guestIn } from "./respond.js";
import { addTask, type DemoGuest, type DemoState, GI, seconds } from "./state.js";

type Form = Record<string, string | undefined>;

async function formOf(c: Context): Promise<Form> {
  return Object.fromEntries(new URLSearchParams(await c.req.text()));
}

/** Answers with the id of a task, whose effect comes only when it ends. */
function startTask(state: DemoState, guest: DemoGuest, action: string, effect: () => void): Response {
  const prefix = guest.type === "qemu" ? "qm" : "vz";
  const type = action === "vzdump" ? action : (prefix + action).replace("qmmigrate", "qmigrate");
  const { status, log } = state.nextTask ?? { status: "OK", log: [] };
  state.nextTask = undefined;
  const task = addTask(state, {
    node: guest.node,
    type,
    id: String(guest.vmid),
    user: "mcp@pve!demo",
    starttime: seconds(),
    log: [...log],
  });
  task.finish = () => {
    const isSuccess = status === "OK" || status.startsWith("WARNINGS");
    if (isSuccess) effect();
    task.log.push(isSuccess ? `TASK ${status}` : `TASK ERROR: ${status}`);
    Object.assign(task, { status, endtime: seconds() });
  };
  return data(task.upid);
}

function boot(state: DemoState, guest: DemoGuest): void {
  const ids = storageIdsOf(parseConfig(guest.config, guest.type));
  const isOutOfSpace = state.storages.some(
    ({ id, nodes, usedGi, totalGi }) => ids.includes(id) && nodes.includes(guest.node) && usedGi >= totalGi,
  );
  Object.assign(guest.config, guest.pending);
  Object.assign(guest, { status: isOutOfSpace ? "io-error" : "running", startedAt: Date.now(), pending: {} });
}

function cloneOf(source: DemoGuest, { newid = "", name, hostname, target, storage }: Form): DemoGuest {
  const guest = structuredClone(source);
  const { config } = guest;
  delete config.template;
  for (const disk of parseConfig(config, guest.type).disks) {
    config[disk.key] = String(config[disk.key]).replace(disk.volume, `${storage ?? disk.storage}:vm-${newid}-disk-0`);
  }
  const ending = Number(newid)
    .toString(16)
    .padStart(4, "0")
    .replace(/.*(..)(..)$/, "$1:$2");
  config.net0 = String(config.net0).replace(/(?:\w\w:){5}\w\w/, `02:00:5E:11:${ending}`);
  Object.assign(config, guest.type === "qemu" ? { name, smbios1: `uuid=${randomUUID()}` } : { hostname });
  return { ...guest, vmid: Number(newid), node: target ?? source.node };
}

export function changeRoutes(state: DemoState): Hono {
  const unlocked = (c: Context, digest?: string): DemoGuest => {
    const guest = guestIn(state, c);
    if (guest.config.lock) fail(500, `VM is locked (${guest.config.lock})`);
    if (digest && digest !== digestOf(guest)) fail(500, "checksum mismatch (file change by other user?)");
    return guest;
  };
  return new Hono()
    .post("/nodes/:node/vzdump", async (c) => {
      const { vmid, storage = "local", remove } = await formOf(c);
      const guest =
        state.guests.find((other) => String(other.vmid) === vmid) ?? fail(500, `guest ${vmid} does not exist`);
      return startTask(state, guest, "vzdump", () => {
        if (remove !== "0") state.archives = state.archives.filter((archive) => archive.vmid !== guest.vmid);
        state.archives.push({ vmid: guest.vmid, storage, time: Date.now(), size: 18 * GI });
      });
    })
    .post(`${GUEST}/status/:verb{start|resume|reboot|shutdown|stop}`, (c) => {
      const [guest, verb] = [unlocked(c), c.req.param("verb")];
      const halts = verb === "stop" || verb === "shutdown";
      return startTask(state, guest, verb, () => (halts ? (guest.status = "stopped") : boot(state, guest)));
    })
    .post(`${GUEST}/snapshot`, async (c) => {
      const [guest, { snapname = "", description, vmstate = 0 }] = [unlocked(c), await formOf(c)];
      const snapshot = { name: snapname, description, vmstate: Number(vmstate), snaptime: seconds() };
      return startTask(state, guest, "snapshot", () => guest.snapshots.push(snapshot));
    })
    .post(`${GUEST}/snapshot/:name/rollback`, async (c) => {
      const [guest, { start }] = [unlocked(c), await formOf(c)];
      const { vmstate } =
        guest.snapshots.find(({ name }) => name === c.req.param("name")) ?? fail(500, "no such snapshot");
      return startTask(state, guest, "rollback", () =>
        start === "1" || vmstate ? boot(state, guest) : (guest.status = "stopped"),
      );
    })
    .delete(`${GUEST}/snapshot/:name`, (c) => {
      const guest = unlocked(c);
      const kept = guest.snapshots.filter(({ name }) => name !== c.req.param("name"));
      return startTask(state, guest, "delsnapshot", () => (guest.snapshots = kept));
    })
    .post(`${GUEST}/clone`, async (c) => {
      const [guest, form] = [unlocked(c), await formOf(c)];
      return startTask(state, guest, "clone", () => state.guests.push(cloneOf(guest, form)));
    })
    .post(`${GUEST}/migrate`, async (c) => {
      const [guest, form] = [unlocked(c), await formOf(c)];
      const mayMove = guest.status === "stopped" || form[guest.type === "qemu" ? "online" : "restart"] === "1";
      if (!mayMove) fail(500, "can't migrate a running guest without --online or --restart");
      return startTask(state, guest, "migrate", () => {
        const storage = form.targetstorage ?? form["target-storage"];
        guest.node = form.target ?? guest.node;
        for (const { key } of storage ? parseConfig(guest.config, guest.type).disks : []) {
          guest.config[key] = String(guest.config[key]).replace(/^[^:]+/, String(storage));
        }
      });
    })
    .put(`${GUEST}/config`, async (c) => {
      const { digest, ...values } = await formOf(c);
      const guest = unlocked(c, digest);
      Object.assign(guest.type === "qemu" && guest.status !== "stopped" ? guest.pending : guest.config, values);
      return data(null);
    })
    .put(`${GUEST}/resize`, async (c) => {
      const { digest, disk = "", size } = await formOf(c);
      const guest = unlocked(c, digest);
      const grown = String(guest.config[disk]).replace(/size=\w+/, `size=${size}`);
      return startTask(state, guest, "resize", () => (guest.config[disk] = grown));
    })
    .delete(GUEST, (c) => {
      const guest = unlocked(c);
      if (guest.status !== "stopped") fail(500, `VM ${guest.vmid} is running - destroy failed`);
      return startTask(state, guest, "destroy", () => state.guests.splice(state.guests.indexOf(guest), 1));
    });
}
