import { html } from "hono/html";
import { ago } from "../answer/format.js";
import { type AuditRecord, describeCall } from "../audit/trail.js";
import type { Lab } from "../lab/lab.js";
import type { Html } from "./layout.js";

const RECORDS_SHOWN = 100;

export async function auditView({ audit }: Lab, withReads: boolean): Promise<Html> {
  const records: AuditRecord[] = [];
  for await (const record of audit.read({ holding: withReads ? [] : [/"plan":|"outcome":"refused"/] })) {
    const isAboutChange = record.plan !== undefined || record.outcome === "refused";
    if ((withReads || (isAboutChange && record.outcome !== "ok")) && records.push(record) >= RECORDS_SHOWN) break;
  }
  const other = withReads
    ? html`<a href="audit">Show only changes</a>`
    : html`<a href="audit?show=all">Show reads too</a>`;
  return html`<h1>Audit trail</h1>
    <p class="quiet">${records.length > 0 ? `The newest ${records.length}.` : "Nothing yet."} ${other}</p>
    <ol class="records">
      ${records.map(recordView)}
    </ol>`;
}

function recordView(record: AuditRecord): Html {
  const { time, caller, outcome, approval, detail } = record;
  const isBad = ["error", "failed", "unknown", "refused"].includes(outcome);
  return html`<li>
    <p><span class="tag ${isBad ? "down" : ""}">${outcome}</span> ${describeCall(record)}</p>
    <p class="quiet">
      <time datetime="${time}" title="${time}">${ago(time)}</time> ·
      ${[caller, approval && `by ${approval}`, detail].filter(Boolean).join(" · ")}
    </p>
  </li>`;
}
