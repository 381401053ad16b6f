import { age, chartArgument, findOne, timeArgument } from "@homelab/mcp-core";
import * as z from "zod";
import { readTool } from "../client.js";
import { readCluster } from "../cluster/cluster.js";
import { measuredIn, readRecorded, toPlots, toRow } from "../cluster/history.js";

const DAY = 86_400_000;

export const usage = readTool({
  name: "proxmox_usage",
  description: "CPU, memory, disk and network history of a guest, node or storage, with trends.",
  keywords: "rrd graph metrics load performance slow growth ram peak",
  input: {
    name: z.string().describe("A guest, node or storage"),
    since: timeArgument().optional().describe("Such as 1h or 7d, up to a year; default 24h"),
    chart: chartArgument,
  },
  async run({ name, chart, since = new Date(Date.now() - DAY) }, { client }) {
    const measured = findOne(name, measuredIn(client, await readCluster(client)), {
      what: "guest, node or storage",
      names: ({ names }) => names,
      label: ({ label }) => label,
    });
    const recorded = await readRecorded(measured, since);
    const subject = `${measured.label} over the last ${age(since)}`;
    if (recorded.length === 0) return { summary: `No usage recorded for ${subject}.` };
    return {
      summary: `Usage of ${subject}; peaks are of averaged samples.`,
      sections: [{ rows: recorded.map(toRow) }],
      plots: chart ? toPlots(recorded) : undefined,
    };
  },
});
