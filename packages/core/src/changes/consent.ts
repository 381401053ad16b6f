import { LabError } from "../errors.js";
import type { Call, Consent, Question } from "../lab/call.js";
import type { Lab } from "../lab/lab.js";
import type { Risk } from "../plugin/tool.js";
import type { ServerSettings } from "../settings/server.js";
import { approveCommand } from "./approve-command.js";
import type { StoredPlan } from "./store.js";

const PREVIEW_IN_PROMPT = 3000;
const OTHER_MODES =
  "If no prompt appeared, the operator can set HOMELAB_APPROVAL=external (approve in a terminal or on the page) or chat (the confirm call suffices for disruptive changes).";

export function needsPerson(risk: Risk, mode: ServerSettings["approval"]): boolean {
  return risk === "irreversible" || (risk === "disruptive" && mode !== "chat");
}

/** How the plan was approved, or the question to put to a person. Without consent it throws. */
export function seekConsent(
  plan: StoredPlan,
  { lab, options, reader }: Call,
): { via: string } | { question: Question } {
  if (options.consent?.questionId === plan.questionId) takeAnswer(lab, plan, options.consent, reader.caller);
  const decision = lab.plans.read(plan.id, "decision");
  if (decision) {
    if (decision.isApproved) return decision;
    throw declined(plan, decision.via);
  }
  const { approval } = lab.settings;
  if (!needsPerson(plan.risk, approval)) return { via: plan.risk === "routine" ? "confirm call" : "chat" };
  if (approval !== "external" && options.canAsk && !options.consent) return { question: questionFor(plan) };
  lab.events.emit("waiting", plan);
  const why = approval === "external" ? "" : ", and this client cannot ask";
  throw new LabError("refused", `Nothing has changed: a person must approve plan ${plan.id}${why}`, {
    fix: howToApprove(lab, plan),
  });
}

export function declined(plan: StoredPlan, via: string): LabError {
  return new LabError("refused", `Nothing has changed: plan ${plan.id} was declined (${via})`, {
    fix: `Do not try it another way.${via === "prompt" ? ` ${OTHER_MODES}` : ""}`,
  });
}

/** A person's decision in the terminal or on the page, and what to tell them. */
export function decideInPerson(
  lab: Lab,
  id: string,
  answer: { isApproved: boolean; typed?: string; via: string; person: string },
): { isDone: boolean; message: string } {
  const { isApproved, typed, via, person } = answer;
  const plan = lab.plans.waiting().find((waiting) => waiting.id === id);
  const name = plan && isApproved ? mustType(plan) : undefined;
  if (name && typed?.trim() !== name) return { isDone: false, message: "That is not the name, so it is not approved." };
  if (!plan || !decide(lab, plan, { isApproved, via }, person))
    return { isDone: false, message: "That plan has expired, or has been decided already." };
  return {
    isDone: true,
    message: isApproved ? "Approved. The assistant can now repeat its confirm call." : "Declined.",
  };
}

/** Records a person's decision. False if someone decided first. */
function decide(lab: Lab, plan: StoredPlan, decision: { isApproved: boolean; via: string }, person: string): boolean {
  if (!lab.plans.write(plan.id, "decision", decision)) return false;
  if (!decision.isApproved) lab.plans.remove(plan.id, "input");
  const outcome = decision.isApproved ? "approved" : "declined";
  lab.audit.note({
    caller: person,
    tool: plan.tool,
    plan: plan.id,
    summary: plan.summary,
    approval: decision.via,
    outcome,
  });
  return true;
}

export function mustType(plan: StoredPlan): string | undefined {
  return plan.risk === "irreversible" ? plan.target : undefined;
}

function takeAnswer(lab: Lab, plan: StoredPlan, { approve, typed, failure }: Consent, caller: string): void {
  if (failure) {
    lab.events.emit("waiting", plan);
    throw new LabError("refused", `Nothing has changed: the approval prompt failed (${failure})`, {
      fix: `${howToApprove(lab, plan)} ${OTHER_MODES}`,
    });
  }
  const name = mustType(plan);
  if (approve && name && typed?.trim() !== name) {
    throw new LabError("refused", `Nothing has changed: the name typed in the prompt was not ${name}`, {
      fix: "Confirm again to ask again.",
    });
  }
  decide(lab, plan, { isApproved: approve, via: "prompt" }, caller);
}

function howToApprove(lab: Lab, plan: StoredPlan): string {
  if (lab.page.url) return `Ask the user to approve it at ${lab.page.url}/approvals, then repeat this call.`;
  return `Ask the user to run "${approveCommand(lab, plan)}" in their own terminal, then repeat this call.`;
}

function questionFor(plan: StoredPlan): Question {
  const preview = plan.preview.join("\n");
  const cutNote = `\n… The approve command shows all ${plan.preview.length} lines.`;
  const shown = preview.length > PREVIEW_IN_PROMPT ? preview.slice(0, PREVIEW_IN_PROMPT) + cutNote : preview;
  return { id: plan.questionId, message: `${plan.summary}\n\n${shown}`, mustType: mustType(plan) };
}
