import { isCancel, log, spinner } from "@clack/prompts";
import { LabError } from "../errors.js";
import { hasFailed, linesOf, type Report } from "./report.js";

/** Ctrl-C and Escape end the whole command. */
export async function answered<T>(prompt: Promise<T | symbol>): Promise<Exclude<T, symbol>> {
  const answer = await prompt;
  if (isCancel(answer)) throw new LabError("input", "Stopped. What was saved so far is kept.");
  return answer as Exclude<T, symbol>;
}

export async function whileSpinning<T>(message: string, work: () => Promise<T>): Promise<T> {
  const spinning = spinner();
  spinning.start(message);
  try {
    return await work();
  } finally {
    spinning.clear();
  }
}

export function show(title: string, report: Report): void {
  log[hasFailed(report) ? "error" : "success"]([title, ...linesOf(report.verdicts)].join("\n"));
}
