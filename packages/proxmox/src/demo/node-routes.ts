import { type Context, Hono } from "hono";
import { parseConfig } from "../cluster/config.js";
import { nodeFigures } from "./cluster-routes.js";
import { data, fail, history, nodeIn, requireAdmin } from "./respond.js";
import { type DemoState, type DemoStorage, type DemoTask, GI, seconds } from "./state.js";

export function nodeRoutes(state: DemoState): Hono {
  const storageIn = (c: Context): DemoStorage =>
    state.storages.find(({ id, nodes }) => id === c.req.param("storage") && nodes.includes(nodeIn(state, c).name)) ??
    fail(500, `storage '${c.req.param("storage")}' does not exist`);
  const taskIn = (c: Context): DemoTask =>
    state.tasks.find(({ upid, node }) => upid === c.req.param("upid") && node === c.req.param("node")) ??
    fail(500, "no such task");

  return new Hono()
    .basePath("/nodes/:node")
    .get("/status", () =>
      data({
        pveversion: "pve-manager/9.1.1/42db4a6cf33dac83",
        kversion: "Linux 6.14.11-4-pve #1 SMP PREEMPT_DYNAMIC PMX 6.14.11-4",
        loadavg: ["1.32", "1.20", "1.11"],
        wait: 0.004,
      }),
    )
    .get("/apt/update", (c) => {
      const { name, updates } = nodeIn(state, c);
      requireAdmin(state, `/nodes/${name}`, "Sys.Modify");
      return data(updates.map((Package) => ({ Package })));
    })
    .get("/rrddata", (c) => {
      const { cpu = 0, mem, maxmem } = nodeFigures(state, nodeIn(state, c));
      return history(c, (_, wave) => ({
        cpu: cpu * wave,
        memused: mem,
        memtotal: maxmem,
        loadavg: 1.2 * wave,
        iowait: 0.004,
      }));
    })
    .get("/replication", (c) => data(nodeIn(state, c).replication))
    .get("/disks/list", (c) => data(nodeIn(state, c).disks))
    .get("/disks/zfs", (c) => {
      const node = nodeIn(state, c);
      const used =
        state.storages.find(({ type, nodes }) => type === "zfspool" && nodes.includes(node.name))?.usedGi ?? 0;
      return data(node.zfsPools.map(({ name, health }) => ({ name, health, size: 928 * GI, alloc: (used + 14) * GI })));
    })
    .get("/disks/zfs/:name", (c) => {
      const { name, health, devices } =
        nodeIn(state, c).zfsPools.find((pool) => pool.name === c.req.param("name")) ?? fail(500, "no such pool");
      const mirror = {
        name: "mirror-0",
        state: health,
        children: devices.map((device) => ({ read: 0, write: 0, cksum: 0, leaf: 1, ...device })),
      };
      const scan = "scrub repaired 0B in 00:04:12 with 0 errors";
      return data({
        name,
        state: health,
        scan,
        errors: "No known data errors",
        children: [{ name, state: health, children: [mirror] }],
      });
    })
    .get("/storage/:storage/content", (c) => data(contentOf(state, storageIn(c), c.req.query("content"))))
    .get("/storage/:storage/rrddata", (c) => {
      const { usedGi, totalGi, grewGi = 0 } = storageIn(c);
      const usedAt = (daysAgo: number): number => usedGi - grewGi * Math.min(1, Math.max(0, daysAgo - 0.03) * 4);
      return history(c, (daysAgo) => ({ used: usedAt(daysAgo) * GI, total: totalGi * GI }));
    })
    .get("/tasks", (c) => {
      const tasks = tasksMatching(state, c).map(({ log: _log, wasPolled: _polled, ...task }) => ({
        status: "RUNNING",
        ...task,
      }));
      return page(c, tasks);
    })
    .get("/tasks/:upid/log", (c) =>
      page(
        c,
        taskIn(c).log.map((t, index) => ({ n: index + 1, t })),
      ),
    )
    .get("/tasks/:upid/status", (c) => {
      const task = taskIn(c);
      if (task.wasPolled && !task.endtime) task.finish?.();
      task.wasPolled = true;
      return data({ upid: task.upid, status: task.endtime ? "stopped" : "running", exitstatus: task.status });
    });
}

function page(c: Context, rows: object[]): Response {
  const { start = 0, limit = 50 } = c.req.query();
  return data(rows.slice(Number(start), Number(start) + Number(limit)), { total: rows.length });
}

function tasksMatching(state: DemoState, c: Context): DemoTask[] {
  const { vmid, typefilter, errors, since = 0, source = "archive" } = c.req.query();
  return state.tasks
    .filter((task) => task.node === c.req.param("node") && task.starttime >= Number(since))
    .filter((task) => (!vmid || task.id === vmid) && (!typefilter || task.type === typefilter))
    .filter((task) => (errors !== "1" || task.status !== "OK") && (source !== "archive" || task.endtime))
    .reverse()
    .sort((a, b) => b.starttime - a.starttime);
}

/** An auditor is shown no disks or archives, and no error either. */
function contentOf(state: DemoState, storage: DemoStorage, only?: string): object[] {
  if (!storage.isActive) fail(500, `storage '${storage.id}' is not online`);
  if (state.rights !== "admin") return [];
  const archives = state.archives
    .filter((archive) => archive.storage === storage.id)
    .map(({ vmid, time, size }) => ({
      volid: `${storage.id}:backup/vzdump-${vmid}-${seconds(time)}.zst`,
      vmid,
      size,
      ctime: seconds(time),
    }));
  const disks = state.guests
    .filter(({ node }) => storage.nodes.includes(node))
    .flatMap(({ vmid, type, config }) =>
      parseConfig(config, type).disks.flatMap((disk) =>
        disk.storage === storage.id ? { volid: disk.volume, vmid, size: disk.size } : [],
      ),
    );
  return only === "backup" ? archives : [...disks, ...archives];
}
