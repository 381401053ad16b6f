import { count, type Finding, groupBy, some } from "@homelab/mcp-core";
import { notChecked } from "../apps/ask.js";
import { appsOf } from "../client.js";
import { conditionOf } from "../downloads/condition.js";
import type { Download } from "../downloads/download.js";
import { inventory } from "../facets/inventory.js";
import { examine } from "../pipeline/examine.js";
import { refOf } from "../pipeline/report.js";
import { readTool } from "./define.js";

export const status = readTool({
  name: "media_status",
  description: "Whether the media pipeline works: VPN, indexers, queue, disk space and the apps' pods or containers.",
  keywords:
    "sonarr radarr prowlarr qbittorrent jellyfin gluetun arr stack health vpn tunnel up down connected leak forwarded port speed public ip exit torrents",
  input: {},
  async run(_, { client, surroundingsOf }) {
    const [{ reports, findings, unknown, queue }, around] = await Promise.all([
      examine(client),
      surroundingsOf?.(inventory(client)),
    ]);
    const apps = appsOf(client);
    const causes = around?.problems ?? new Map<string, string[]>();
    // That an app is silent is no further problem once its pod or container says why.
    const unexplained = findings.filter(
      ({ symptom, subject }) => !symptom || !causes.get(refOf({ label: subject }))?.length,
    );
    const problems = [
      ...new Set([...causes.values()].flat()),
      ...gravestFirst(unexplained).map(({ subject, problem }) => `${subject}: ${problem}`),
    ];
    const rows = apps.map((app) => {
      const report = reports.find((one) => one.app === app);
      const silence = unknown.some((failure) => failure.app === app) ? "unknown" : `no answer at ${app.http.url}`;
      return {
        app: `${app.label} ${report?.version ?? ""}`.trim(),
        state: report ? report.facts.join(", ") : silence,
        "runs on": some(around?.servedBy.get(refOf(app)) ?? [], 3),
      };
    });
    const allClear = unknown.length > 0 ? "No problems in what was checked" : "No problems";
    const verdict = problems.length > 0 ? count(problems.length, "problem") : allClear;
    return {
      summary: `${verdict}. Apps ${reports.length}/${apps.length} answering.${queue ? ` Queue: ${tally(queue)}.` : ""}`,
      sections: [
        { lines: problems.map((problem) => `- ${problem}`) },
        notChecked(unknown),
        { rows },
        {
          title: "Notes",
          lines: reports.flatMap(({ app, notes = [] }) => notes.map((note) => `- ${app.label}: ${note}`)),
        },
        { lines: around?.notChecked ?? [] },
      ],
      next: findings.some(({ next }) => next === "media_queue") ? ["media_queue"] : [],
    };
  },
});

function gravestFirst(findings: Finding[]): Finding[] {
  return findings.toSorted((a, b) => Number(b.severity === "critical") - Number(a.severity === "critical"));
}

function tally(queue: Download[]): string {
  const byState = groupBy(queue, (download) => conditionOf(download).state);
  return [...byState].map(([state, downloads]) => `${downloads.length} ${state}`).join(", ") || "empty";
}
