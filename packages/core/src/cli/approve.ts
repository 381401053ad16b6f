import { createInterface } from "node:readline/promises";
import { ago } from "../answer/format.js";
import { decideInPerson, mustType } from "../changes/consent.js";
import type { StoredPlan } from "../changes/store.js";
import { LabError } from "../errors.js";
import type { Lab } from "../lab/lab.js";
import { osUser } from "../lab/pipeline.js";
import { type Invocation, print } from "./command.js";

/** Shows each waiting plan, from whichever server shares this state folder, and records the person's decision. */
export async function approve({ homelab: { lab }, words: [id] }: Invocation): Promise<number> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new LabError("refused", "approve needs a terminal, because it is a person who decides.");
  }
  const plans = lab.plans.waiting().filter((plan) => id === undefined || plan.id === id);
  if (plans.length === 0) {
    print(`${id ? `Plan ${id} is not` : "No plan is"} waiting in ${lab.settings.stateDir}.`);
    return id ? 1 : 0;
  }
  if (plans.length > 1) print(`Waiting:\n${plans.map((plan) => `  ${plan.id}  ${plan.summary}`).join("\n")}`);
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  try {
    for (const plan of plans) print(await review(lab, plan, (question) => terminal.question(question)));
  } finally {
    terminal.close();
  }
  return 0;
}

async function review(lab: Lab, plan: StoredPlan, ask: (question: string) => Promise<string>): Promise<string> {
  print(
    `\n${plan.summary}\nPlan ${plan.id}, made by ${plan.caller} ${ago(plan.createdAt)}.\n${plan.preview.join("\n")}\n`,
  );
  const answer = (await ask("Approve? [yes/no, or Enter to skip] ")).trim();
  const isApproved = /^y(?:es)?$/i.test(answer);
  if (!isApproved && !/^no?$/i.test(answer)) return "Skipped.";
  const name = isApproved ? mustType(plan) : undefined;
  const typed = name && (await ask(`This cannot be undone. Type ${name} to go ahead: `));
  return decideInPerson(lab, plan.id, { isApproved, typed, via: "terminal", person: osUser() }).message;
}
