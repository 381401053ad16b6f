import type { Risk, ToolContext } from "./tool.js";

/** A plan that waits for a person whom the client cannot ask. */
export interface WaitingApproval {
  plan: string;
  summary: string;
  risk: Risk;
  caller: string;
  /** Epoch milliseconds. */
  expiresAt: number;
  /** The approvals page, if it is served. */
  url?: string;
  /** What approves it in a terminal. */
  command: string;
}

/** One line of the overview. */
export interface ReportedProblem {
  /** Stays the same while counts, times and wording change. */
  key: string;
  /** The keys of the faults and alerts that it explains. */
  explains: string[];
  /** The instances that it is known from. */
  sources: string[];
  subject: string;
  problem: string;
  severity: "critical" | "warning";
}

export interface ProblemReport {
  problems: ReportedProblem[];
  /** Instances that did not answer, or answered only in part. */
  gaps: { source: string; key: string; why: string; isWhole: boolean }[];
}

/** How a plugin hears of what happens in the server. An error is logged, and stops nothing. */
export interface Listeners<Settings, Client> {
  /** Once for each plan, whichever server it waits in. After an error, the next confirm call tries again. */
  waiting?(approval: WaitingApproval, context: ToolContext<Client>): Promise<void>;
  /** Only while serving HTTP. */
  problems?: {
    /** Milliseconds between checks, or undefined for none. */
    every(settings: Settings): number | undefined;
    take(report: ProblemReport, context: ToolContext<Client>): Promise<void>;
  };
}
