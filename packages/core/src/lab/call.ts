import type * as z from "zod";
import type { FullAnswer, Page, Reader } from "../answer/pages.js";
import type { AuditNotes } from "../audit/trail.js";
import type { Arguments } from "../input/arguments.js";
import type { DiscoveredTool, Plugin } from "../plugin/plugin.js";
import type { Instance } from "./instance.js";
import type { Lab } from "./lab.js";

export interface CallOptions {
  /** Whose plans and pages these are. Default: the OS user. */
  caller?: string;
  signal?: AbortSignal;
  onProgress?(message: string): void;
  /** The caller can put a question to a person: a reply may then hold a `question`. */
  canAsk?: boolean;
  /** The person's answer to the `question` of the same call, made before. */
  consent?: Consent;
  /** Wait for a change to finish however long it takes, as a command does. */
  isPatient?: boolean;
  /** How this caller asks for a further page, if not with the `_more` tool. */
  askForPage?(page: string): string;
}

export interface Question {
  /** Ties the answer to its plan. */
  id: string;
  message: string;
  /** The name that the person must type. */
  mustType?: string;
}

export interface Consent {
  questionId: string;
  approve: boolean;
  typed?: string;
  /** Why no answer came. */
  failure?: string;
}

export interface Reply extends Page {
  isError: boolean;
  question?: Question;
  /** A chart, if one was asked for. */
  png?: Buffer;
}

/** One call on its way through the pipeline. */
export interface Call {
  lab: Lab;
  /** The tools that this server knows, by name. */
  catalogue: ReadonlyMap<string, Entry>;
  options: CallOptions;
  reader: Reader;
  /** The arguments as plain JSON, before their schema has turned times into dates. */
  given: Arguments;
  /** What the audit trail learns from the tool. */
  notes: AuditNotes;
  /** Turns this call into one of another tool, which reads or plans, through the same checks. */
  runInstead(name: string, args: unknown): Promise<Result>;
  /** Makes a further call for the same caller, with an audit record of its own. */
  alsoCall(name: string, args: unknown): Promise<Reply>;
  /** The tool of this name, in the catalogue or discovered. Throws if there is none. */
  entryNamed(name: string): Promise<Entry>;
}

export type Result = (FullAnswer & { isError?: boolean }) | Reply;

/** A tool as the pipeline sees it, whether core's or a plugin's. */
export interface Entry {
  name: string;
  description: string;
  keywords?: string;
  schema: z.ZodObject;
  effect: "read" | "plan" | "confirm";
  plugin?: Plugin;
  /** Set on a tool that is not in the catalogue, but that one instance was found to have. */
  discovered?: { tool: DiscoveredTool<unknown>; instance: Instance };
  /** In the tool list that clients get. */
  isListed: boolean;
  /** Why policy refuses every call of it. */
  refusal?: string;
  run(args: Arguments, call: Call): Promise<Result>;
}
