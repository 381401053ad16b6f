import { age, findOne, timeArgument } from "@homelab/mcp-core";
import * as z from "zod";
import { readTool } from "../client.js";
import { readCluster } from "../cluster/cluster.js";
import { measuredIn, readHistory } from "../cluster/history.js";

const DAY = 86_400_000;

export const usage = readTool({
  name: "proxmox_usage",
  description: "CPU, memory, disk and network history of a guest, node or storage, with trends.",
  keywords: "rrd graph metrics load performance slow growth ram peak",
  input: {
    name: z.string().describe("A guest, node or storage"),
    since: timeArgument().optional().describe("Such as 1h or 7d, up to a year; default 24h"),
  },
  async run({ name, since = new Date(Date.now() - DAY) }, { client }) {
    const measured = findOne(name, measuredIn(client, await readCluster(client)), {
      what: "guest, node or storage",
      names: ({ names }) => names,
      label: ({ label }) => label,
    });
    const rows = await readHistory(measured, since);
    const subject = `${measured.label} over the last ${age(since)}`;
    if (rows.length === 0) return { summary: `No usage recorded for ${subject}.` };
    return { summary: `Usage of ${subject}; peaks are of averaged samples.`, sections: [{ rows }] };
  },
});
