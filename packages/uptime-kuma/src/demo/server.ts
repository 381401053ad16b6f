import { minutesAgo } from "@homelab/mcp-core/demo";
import { Hono } from "hono";
import type { DemoMonitor } from "./story.js";

export const DEMO_KEY = "uk1_canary-kuma-key-08d3";
export const DEMO_PAGE = "lab";

type Version = "1.23.16" | "2.1.0";
const WINDOW_MINUTES = { "1d": 1440, "30d": 43_200, "365d": 525_600 };

/** Uptime Kuma's metrics and one status page that shows every monitor. */
export function kumaServer(monitors: () => DemoMonitor[], version: Version): Hono {
  const app = new Hono();
  app.get("/metrics", (c) => {
    const login = Buffer.from(c.req.header("authorization")?.replace("Basic ", "") ?? "", "base64").toString();
    return login.endsWith(`:${DEMO_KEY}`) ? c.text(metricsOf(monitors(), version)) : c.body(null, 401);
  });
  app.get("/api/status-page/heartbeat/:slug", (c) => {
    const shown = c.req.param("slug") === DEMO_PAGE ? monitors() : [];
    return c.json({
      heartbeatList: Object.fromEntries(shown.map((monitor, index) => [index + 1, beatsOf(monitor)])),
      uptimeList: Object.fromEntries(shown.map((monitor, index) => [`${index + 1}_24`, uptimeOf(monitor, 1440)])),
    });
  });
  app.get("/api/status-page/:slug", (c) => {
    if (c.req.param("slug") !== DEMO_PAGE) return c.json({ status: "fail", msg: "Status Page Not Found" }, 404);
    return c.json({
      publicGroupList: [{ monitorList: monitors().map(({ name }, index) => ({ id: index + 1, name })) }],
    });
  });
  return app;
}

function uptimeOf({ downMinutes = 0 }: DemoMonitor, minutes: number): number {
  return 1 - downMinutes / minutes;
}

function beatsOf({ downMinutes = -1 }: DemoMonitor): object[] {
  return Array.from({ length: 100 }, (_, index) => {
    const minutes = 99 - index;
    const time = new Date(minutesAgo(minutes)).toISOString().replace("T", " ").replace("Z", "");
    return { status: minutes <= downMinutes ? 0 : 1, time, msg: "" };
  });
}

function metricsOf(monitors: DemoMonitor[], version: Version): string {
  const isOld = version === "1.23.16";
  const sample = (monitor: DemoMonitor, value: number | undefined, more = {}): string[] => {
    const { name, type, url = "https://", hostname = null, port = null } = monitor;
    const own = { ...(!isOld && { id: monitors.indexOf(monitor) + 1 }), name, type, url, hostname, port };
    const labels = [...Object.entries(own).map(([key, text]) => [`monitor_${key}`, text]), ...Object.entries(more)];
    return value === undefined
      ? []
      : [`{${labels.map(([key, text]) => `${key}=${JSON.stringify(String(text))}`)}} ${value}`];
  };
  const ratios = (monitor: DemoMonitor): string[] =>
    Object.entries(WINDOW_MINUTES).flatMap(([window, minutes]) =>
      sample(monitor, uptimeOf(monitor, minutes), { window }),
    );
  const gauges = {
    monitor_cert_days_remaining: monitors.flatMap((monitor) => sample(monitor, monitor.certificate?.days)),
    monitor_cert_is_valid: monitors.flatMap((monitor) =>
      sample(monitor, monitor.certificate && Number(monitor.certificate.isValid)),
    ),
    ...(!isOld && { monitor_uptime_ratio: monitors.flatMap(ratios) }),
    monitor_response_time: monitors.flatMap((monitor) => sample(monitor, monitor.ping ?? -1)),
    monitor_status: monitors.flatMap((monitor) => sample(monitor, monitor.status)),
    app_version: [`{version="${version}"} 1`],
  };
  return Object.entries(gauges)
    .flatMap(([name, samples]) => [
      `# HELP ${name} A gauge`,
      `# TYPE ${name} gauge`,
      ...samples.map((rest) => name + rest),
      "",
    ])
    .join("\n");
}
