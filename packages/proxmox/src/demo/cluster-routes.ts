import { Hono } from "hono";
import { figuresOf } from "./guest-routes.js";
import { data, fail } from "./respond.js";
import { type DemoGuest, type DemoNode, type DemoState, GI, nameOf, seconds } from "./state.js";

export function nodeFigures(state: DemoState, node: DemoNode): Record<string, number> {
  const guests = state.guests.filter((guest) => guest.node === node.name);
  return {
    uptime: seconds() - seconds(node.bootedAt),
    cpu: 0.14,
    maxcpu: node.cores,
    mem: guests.reduce((sum, guest) => sum + (figuresOf(guest).mem ?? 0), 6 * GI),
    maxmem: node.memoryGi * GI,
    disk: 14 * GI,
    maxdisk: 96 * GI,
  };
}

function resources(state: DemoState): object[] {
  const isOnline = (name: string): boolean => state.nodes.some((node) => node.name === name && node.isOnline);
  const maySee = state.rights !== "none";
  const nodes = state.nodes.map((node) => ({
    id: `node/${node.name}`,
    type: "node",
    node: node.name,
    status: node.isOnline ? "online" : "offline",
    ...(node.isOnline && maySee && nodeFigures(state, node)),
  }));
  if (!maySee) return nodes;
  const guestRow = (guest: DemoGuest): object => {
    const { vmid, type, node, status, config, hastate, pool } = guest;
    const known = {
      id: `${type}/${vmid}`,
      type,
      vmid,
      node,
      status: "unknown",
      hastate,
      pool,
      tags: config.tags,
      lock: config.lock,
    };
    return isOnline(node)
      ? { ...known, name: nameOf(guest), status, template: config.template ?? 0, ...figuresOf(guest) }
      : known;
  };
  const storages = state.storages.flatMap((storage) =>
    storage.nodes.map((node) => ({
      id: `storage/${node}/${storage.id}`,
      type: "storage",
      storage: storage.id,
      node,
      plugintype: storage.type,
      content: storage.content,
      shared: Number(storage.isShared ?? 0),
      status: "unknown",
      ...(storage.isActive &&
        isOnline(node) && { status: "available", disk: storage.usedGi * GI, maxdisk: storage.totalGi * GI }),
    })),
  );
  return [
    ...state.guests.map(guestRow),
    ...nodes,
    ...storages,
    { id: "sdn/pve1/localnetwork", type: "sdn", status: "ok" },
  ];
}

function members({ clusterName, isQuorate, nodes }: DemoState): object[] {
  const answering = nodes.find(({ isOnline }) => isOnline);
  const header = { id: "cluster", type: "cluster", name: clusterName, quorate: Number(isQuorate), nodes: nodes.length };
  const rows = nodes.map((node) => ({
    id: `node/${node.name}`,
    type: "node",
    name: node.name,
    ip: node.ip,
    online: Number(node.isOnline),
    local: Number(node === answering),
  }));
  return clusterName ? [header, ...rows] : rows;
}

export function clusterRoutes(state: DemoState): Hono {
  const isTaken = (vmid: number): boolean => state.guests.some((guest) => guest.vmid === vmid);
  return new Hono()
    .get("/version", () => data({ version: "9.1.1", release: "9.1" }))
    .get("/access/permissions", () =>
      data(state.rights === "none" ? {} : { "/": { "Sys.Audit": 1, "VM.Audit": 1, "Datastore.Audit": 1 } }),
    )
    .get("/cluster/resources", () => data(resources(state)))
    .use(async (_, next) => (state.rights === "none" ? fail(403, "Permission check failed (/, Sys.Audit)") : next()))
    .get("/cluster/status", () => data(members(state)))
    .get("/cluster/backup", () => data(state.backupJobs))
    .get("/cluster/jobs/schedule-analyze", (c) => {
      const days = /^[a-z]{3} /.test(c.req.query("schedule") ?? "") ? 7 : 1;
      const length = Number(c.req.query("iterations") ?? 10);
      return data(
        Array.from({ length }, (_, index) => ({ timestamp: 86_400 * (Math.ceil(seconds() / 86_400) + index * days) })),
      );
    })
    .get("/cluster/ceph/status", () =>
      state.ceph ? data({ health: state.ceph }) : fail(500, "binary not installed: /usr/bin/ceph-mon"),
    )
    .get("/cluster/nextid", (c) => {
      let vmid = Number(c.req.query("vmid") ?? 100);
      if (c.req.query("vmid") && isTaken(vmid)) fail(400, `VM ${vmid} already exists`);
      while (isTaken(vmid)) vmid++;
      return data(String(vmid));
    })
    .get("/storage", () =>
      data(state.storages.map(({ id, type, content, config }) => ({ storage: id, type, content, ...config }))),
    );
}
