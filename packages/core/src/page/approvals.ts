import { html } from "hono/html";
import { ago } from "../answer/format.js";
import { mustType } from "../changes/consent.js";
import { PLAN_LIFETIME, type StoredPlan } from "../changes/store.js";
import type { Html } from "./layout.js";

/** Newest first, since that is the plan that a person has just been sent here for. */
export function approvalsView(plans: StoredPlan[], formSecret: string, notice?: string): Html {
  return html`<h1>Approvals</h1>
    ${notice && html`<p class="notice" role="status">${notice}</p>`}
    ${plans.length > 0 ? plans.toReversed().map((plan) => planView(plan, formSecret)) : html`<p class="quiet">No plan is waiting.</p>`}`;
}

/** How a line starts decides only its look. Someone else's text gets a bar in place of its `>`. */
function previewLine(line: string): Html {
  const [, label, rest] = /^(Warning|Impact): (.*)$/.exec(line) ?? [];
  if (label) return html`<p><strong class="${label.toLowerCase()}">${label}:</strong> ${rest}</p>`;
  if (/^On .*\. Risk: /.test(line)) return html`<p>${line}</p>`;
  const text = line.replace(/^> /, "");
  const sign = /^\s*([+-]) /.exec(text)?.[1];
  // On a phone, a field's path breaks at its dots.
  const parts = text.split(/(?<=[a-z\]]\.)(?=[a-z])/i).map((part) => html`${part}<wbr />`);
  return html`<pre class="${text === line ? "" : "quoted"}" data-sign="${sign}">${parts}</pre>`;
}

function planView(plan: StoredPlan, formSecret: string): Html {
  const name = mustType(plan);
  const typing = html`<label
    >This cannot be undone. Type <code>${name}</code> to approve.
    <input name="name" autocomplete="off" autocapitalize="off" required
  /></label>`;
  return html`<form method="post" action="approvals" class="card">
    <h2>${plan.summary}</h2>
    <p class="quiet">
      <span class="tag ${name ? "down" : ""}">${plan.risk}</span>
      Asked by ${plan.caller} ${ago(plan.createdAt)}; expires ${ago(plan.createdAt + PLAN_LIFETIME)}.
    </p>
    <div class="preview">${plan.preview.map(previewLine)}</div>
    <input type="hidden" name="secret" value="${formSecret}" />
    <input type="hidden" name="plan" value="${plan.id}" />
    ${name && typing}
    <div class="buttons">
      <button name="decision" value="approve" class="primary">Approve</button>
      <button name="decision" value="decline" formnovalidate>Decline</button>
    </div>
  </form>`;
}
