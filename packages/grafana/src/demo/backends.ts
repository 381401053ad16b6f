import { DEMO_MACHINES, minutesAgo } from "@homelab/mcp-core/demo";
import type { Backend } from "./state.js";

const GI = 1024 ** 3;
const DAY = 86_400_000;
const MACHINES = [DEMO_MACHINES.nas, DEMO_MACHINES.dockerbox, DEMO_MACHINES["k3s-1"], DEMO_MACHINES["k3s-2"]];

/** The value of each of the demo dashboards' queries, by a metric that it names. */
const VALUES: Record<string, (machine: string, time: number) => number> = {
  node_cpu_seconds_total: (machine, time) =>
    (machine === "nas" ? 0.06 : 0.2) + 0.02 * Math.sin((time - minutesAgo(0)) / 600_000),
  node_memory_MemAvailable_bytes: (machine) => (machine === "nas" ? 11 : 3.5) * GI,
  node_filesystem_avail_bytes: (machine, time) =>
    machine === "nas" ? 0.91 + (0.01 * (time - minutesAgo(0))) / DAY : 0.42,
};

/** As much of Prometheus as the demo dashboards need. */
export const demoPrometheus: Backend = (path) => {
  const { pathname, searchParams } = new URL(path, "http://prometheus");
  if (pathname.endsWith("/label/job/values")) return success(["node"]);
  if (pathname.endsWith("/label/instance/values")) return success(MACHINES.map(({ name }) => name));
  const query = searchParams.get("query") ?? "";
  const valueAt = Object.entries(VALUES).find(([metric]) => query.includes(metric))?.[1];
  const selected = /instance=~?"([^"]*)"/.exec(query)?.[1]?.split(/[(|)]/);
  const machines = MACHINES.filter(({ name }) => valueAt && (selected?.includes(name) ?? true));
  const [start, end] = [Date.parse(searchParams.get("start") ?? ""), Date.parse(searchParams.get("end") ?? "")];
  const step = Number(searchParams.get("step")) * 1000;
  const times = Array.from({ length: (end - start) / step + 1 }, (_, index) => start + index * step);
  const result = machines.map(({ name }) => ({
    metric: { instance: name, ...(query.includes("filesystem") && { mountpoint: name === "nas" ? "/mnt/tank" : "/" }) },
    values: times.map((time) => [time / 1000, String(valueAt?.(name, time))]),
  }));
  return success({ resultType: "matrix", result });
};

/** As much of Loki as the demo dashboards need. */
export const demoLoki: Backend = (path) => {
  if (path.includes("/label/app/values")) return success(["gitea", "traefik", "zigbee2mqtt"]);
  const lines = [
    "error: Failed to open the adapter /dev/ttyUSB0: no valid USB adapter found",
    "info: z2m: Connecting to mqtt://z2m:canary-grafana-log-77b1@mosquitto:1883",
  ];
  const values = lines.map((line, index) => [`${minutesAgo(4 + index / 10)}000000`, line]);
  return success({
    resultType: "streams",
    result: path.includes("zigbee2mqtt") ? [{ stream: { app: "zigbee2mqtt" }, values }] : [],
  });
};

function success(data: unknown): Response {
  return Response.json({ status: "success", data });
}
