import type { Arguments } from "../input/arguments.js";
import type { Risk } from "./tool.js";

/** One step of a plan that works through other tools. Core previews it, and holds it to what was shown. */
export interface Step {
  /** Starts its line in the preview: "2. drain". */
  label: string;
  tool?: string;
  /** The tool must only read. Otherwise it must be a change. */
  isRead?: boolean;
  args?: Arguments;
  /** Ends its line in the preview: "until it says Ready". */
  note?: string;
  /** For a change that cannot be planned until an earlier one has been made. */
  after?: {
    /** The earlier step's index. This one may touch its targets. */
    step: number;
    /** The most that this one may turn out to be. */
    risk: Risk;
    /** It takes the arguments of that step's `undo`, and may touch what they name. Without one, it takes `args`. */
    takesUndo?: boolean;
  };
}

export interface StepResult {
  outcome: "applied" | "unneeded" | "refused" | "failed" | "unknown";
  /** One redacted line. */
  summary: string;
  /** The call that shows whether it happened. */
  check?: string;
  undo?: { tool: string; args: Arguments };
}

/** The steps of one approved plan. It works only while that plan is being applied. */
export interface ApprovedSteps {
  plan: string;
  /** Makes the change of the step at this index. Steps go in order, and none goes twice. */
  change(index: number): Promise<StepResult>;
  /** Makes the read of the step at this index, as often as wanted. */
  read(index: number): Promise<{ text: string; isError: boolean }>;
}

/** What a plugin that works through other tools may know of the server, as one caller sees it. */
export interface LabView {
  /** Absent where tools and prompts are listed. */
  caller?: string;
  /** The prefixes of the tools that are on, core's first: `lab`, `k8s`, `home_assistant`. */
  prefixes: string[];
  /** The names of each plugin tool's arguments, whether its system is on or not. */
  toolArguments(): Map<string, string[]>;
  /** Whether any server is applying this plan now. */
  isRunning(plan: string): boolean;
}
