import * as z from "zod";
import { list, type Row } from "../answer/answer.js";
import { ago, duration } from "../answer/format.js";
import { type AuditRecord, describeCall, HAS_PLAN } from "../audit/trail.js";
import { timeArgument } from "../input/time.js";
import { coreTool } from "./core-tool.js";

export const audit = coreTool({
  name: "audit",
  description: "The audit trail, newest first: who called what, how it was approved and how it ended.",
  keywords: "history who did assistant calls approved record",
  input: {
    search: z.string().max(1000).optional().describe("Text in a record, such as a tool, name or plan id"),
    since: timeArgument().optional().describe("Such as 2h or 7d"),
    changes: z.boolean().default(false).describe("Only plans and changes"),
    limit: z.int().min(1).max(2000).default(30),
  },
  isUnlisted: true,
  async run({ search, since, changes, limit }, { lab, reader }) {
    const records: AuditRecord[] = [];
    // Over HTTP a caller sees only its own calls; the page and the command show all.
    const caller = lab.rights && reader.caller;
    const holding = [search && patternFor(search), caller && patternFor(JSON.stringify(caller)), changes && HAS_PLAN];
    for await (const record of lab.audit.read({ since, holding: holding.filter((part) => part instanceof RegExp) })) {
      if ((lab.rights && record.caller !== caller) || (changes && !record.plan)) continue;
      if (records.push(record) >= limit) break;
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

function patternFor(text: string): RegExp {
  return new RegExp(text.replace(/[^\w]/g, "\\$&"), "i");
}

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
