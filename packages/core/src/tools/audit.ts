import * as z from "zod";
import { list, type Row } from "../answer/answer.js";
import { ago, duration } from "../answer/format.js";
import { type AuditRecord, describeCall } from "../audit/trail.js";
import { timeArgument } from "../input/time.js";
import { coreTool } from "./core-tool.js";

export const audit = coreTool({
  name: "audit",
  description: "The audit trail, newest first: who called what, how it was approved and how it ended.",
  keywords: "history who did assistant calls approved record",
  input: {
    search: z.string().optional().describe("Text in a record, such as a tool, name or plan id"),
    since: timeArgument().optional().describe("Such as 2h or 7d"),
    changes: z.boolean().default(false).describe("Only plans and changes"),
    limit: z.int().min(1).max(2000).default(30),
  },
  isUnlisted: true,
  async run({ search, since, changes, limit }, { lab, reader }) {
    const records: AuditRecord[] = [];
    for await (const record of lab.audit.read()) {
      if (records.length >= limit || (since && new Date(record.time) < since)) break;
      // Over HTTP a caller sees only its own calls; the page and the command show all.
      if (lab.rights && record.caller !== reader.caller) continue;
      const isMatch = !search || JSON.stringify(record).toLowerCase().includes(search.toLowerCase());
      if (isMatch && (!changes || record.plan)) records.push(record);
    }
    const what = [
      records.length === limit && "newest",
      "audit records",
      changes && "of changes",
      search && `with "${search}"`,
      since && `since ${ago(since)}`,
    ];
    return list(what.filter(Boolean).join(" "), records, toRow);
  },
});

function toRow(record: AuditRecord): Row {
  return {
    when: ago(record.time),
    caller: record.caller,
    call: describeCall(record),
    outcome: record.detail ? `${record.outcome}: ${record.detail}` : record.outcome,
    plan: record.plan,
    approval: record.approval,
    took: record.durationMs === undefined ? undefined : duration(record.durationMs),
  };
}
