import { clip, findAll, list, percent, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { KumaClient, Reading } from "../client.js";
import { describeCertificate, describeState, isExpiring } from "../describe.js";
import type { Monitor } from "../monitors.js";

const { readTool } = toolsFor<KumaClient>();

export const status = readTool({
  name: "uptime_kuma_status",
  description: "Monitors: up or down, response time, uptime percentage and certificate days.",
  keywords: "website site service availability reachable latency ping ssl tls expiry expires sla outage",
  input: { name: z.string().optional().describe("Monitor name, host or URL. Default: all") },
  async run({ name }, { client }) {
    const reading = await client.read();
    const found = name ? monitorsCalled(name, reading.monitors) : reading.monitors;
    const answer = list(
      "active monitors",
      found.toSorted((a, b) => Number(b.state === "down") - Number(a.state === "down")),
      (monitor) => ({
        monitor: clip(monitor.name, 60),
        target: monitor.target ?? monitor.type,
        state: describeState(monitor),
        response:
          monitor.responseMilliseconds === undefined ? undefined : `${Math.round(monitor.responseMilliseconds)}ms`,
        "up 24h": uptime(monitor, "1d"),
        "up 30d": uptime(monitor, "30d"),
        "up 1y": name && uptime(monitor, "365d"),
        certificate: describeCertificate(monitor),
      }),
      {
        isProblem: (monitor) => /down|pending/.test(monitor.state) || isExpiring(monitor, client.certificateDays),
        group: { by: "state", of: ({ state }) => state },
      },
    );
    return { ...answer, sections: [...(answer.sections ?? []), { lines: notesOn(reading, client) }] };
  },
});

function monitorsCalled(name: string, monitors: Monitor[]): Monitor[] {
  const isUrl = /^https?:\/\//.test(name) && URL.canParse(name) && !monitors.some((monitor) => monitor.name === name);
  return findAll(isUrl ? new URL(name).host : name, monitors, {
    what: "active monitor",
    names: (monitor) => [monitor.name, monitor.target],
  });
}

function uptime(monitor: Monitor, window: string): string | undefined {
  const ratio = monitor.uptime[window];
  return ratio === undefined ? undefined : percent(ratio);
}

function notesOn({ monitors, version, gaps }: Reading, { statusPage }: KumaClient): string[] {
  const notes = gaps.map((gap) => `Not checked: ${gap}.`);
  if (monitors.length === 0 || monitors.some((monitor) => uptime(monitor, "30d"))) return notes;
  const remedy = statusPage
    ? "only the status page's monitors have one, for 24h"
    : "UPTIME_KUMA_STATUS_PAGE adds one for 24h";
  return [`Uptime Kuma ${version ?? "before 2.1"} exports no uptime percentage; ${remedy}.`, ...notes];
}
