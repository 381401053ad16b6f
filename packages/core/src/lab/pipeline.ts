import { setMaxListeners } from "node:events";
import { userInfo } from "node:os";
import { clip, quote } from "../answer/format.js";
import { type Reader, titleOf } from "../answer/pages.js";
import { auditedArguments } from "../audit/arguments.js";
import { withChart } from "../chart/draw.js";
import { isRecord } from "../collections.js";
import { explain, isLabError, LabError } from "../errors.js";
import { coerceArguments, validateArguments } from "../input/arguments.js";
import { didYouMean } from "../input/names.js";
import { currentScope, within } from "../scope.js";
import { Redactor } from "../secrets/redactor.js";
import type { Call, CallOptions, Entry, Reply, Result } from "./call.js";
import { discoverOne } from "./discovered.js";
import type { Lab } from "./lab.js";

type Catalogue = ReadonlyMap<string, Entry>;

/** The one way to run a tool: coerce and validate, policy, run, name, redact, fit, audit. It never throws. */
export function runPipeline(
  lab: Lab,
  catalogue: Catalogue,
  name: string,
  args: unknown,
  options: CallOptions,
): Promise<Reply> {
  return asCall(lab, catalogue, name, options, async (call) => runEntry(await entryNamed(call, name), args, call));
}

async function runEntry(entry: Entry, args: unknown, call: Call): Promise<Result> {
  const { notes } = call;
  notes.tool = entry.name;
  if (entry.refusal) throw new LabError("refused", entry.refusal);
  // Only the upstream knows whether an empty text, a null or an argument named action matters to its tool.
  const isVerbatim = entry.discovered && isRecord(args);
  const given = (call.given = isVerbatim
    ? JSON.parse(JSON.stringify(args))
    : coerceArguments(entry.name, entry.schema, args));
  try {
    return await entry.run(validateArguments(entry.name, entry.schema, given), call);
  } finally {
    // Only now, because the tool may have learnt of secrets that its arguments hold.
    if (notes.tool === entry.name) notes.args = auditedArguments(entry.schema, given);
  }
}

async function runInstead(name: string, args: unknown, call: Call): Promise<Result> {
  const entry = await entryNamed(call, name);
  if (entry.effect === "confirm" || entry.name === call.notes.tool) {
    throw new LabError("refused", `${call.notes.tool} does not run ${entry.name}`, { fix: "Call that tool itself." });
  }
  return runEntry(entry, args, call);
}

/** Runs work as a call: within a scope, with its result or error made into a page, and audited. */
export function asCall(
  lab: Lab,
  catalogue: Catalogue,
  tool: string,
  options: CallOptions,
  work: (call: Call) => Promise<Result>,
): Promise<Reply> {
  const redactor = new Redactor(lab.redactor);
  const caller = options.caller ?? osUser();
  const reader: Reader = {
    caller,
    askFor: options.askForPage ?? ((page) => `${lab.prefix}_more page=${page}`),
    label: lab.isDemo ? "(demo data)" : undefined,
  };
  const call: Call = {
    lab,
    catalogue,
    options,
    reader,
    given: {},
    notes: { tool, outcome: "ok" },
    runInstead: (name, args) => runInstead(name, args, call),
    alsoCall: (name, args) => runPipeline(lab, catalogue, name, args, { caller, signal: currentScope().signal }),
    entryNamed: (name) => entryNamed(call, name),
  };
  const signal = options.signal ?? lab.closing;
  setMaxListeners(0, signal);
  const progress = (message: string): void => options.onProgress?.(within({ redactor }, () => clip(message)));
  let sourceSize = 0;
  const onBody = (length: number): void => void (sourceSize += length);

  return within({ signal, deadline: Infinity, redactor, exactNames: false, progress, onBody }, async () => {
    const start = performance.now();
    let reply: Reply;
    try {
      const result = await work(call);
      reply = await toReply(result, call, sourceSize);
    } catch (error) {
      reply = await toReply(toFailure(error, call), call);
    }
    record(call, reply, performance.now() - start);
    return reply;
  });
}

function record({ lab, catalogue, reader, notes }: Call, reply: Reply, milliseconds: number): void {
  const { outcome } = notes;
  const isKnown = catalogue.has(notes.tool);
  // Any other name is the caller's own text.
  const tool = isKnown ? notes.tool : clip(notes.tool, 100);
  const durationMs = Math.round(milliseconds);
  lab.events.emit("call", { tool: isKnown ? tool : "other", outcome, milliseconds, characters: reply.text.length });
  lab.audit.note({ caller: reader.caller, ...notes, tool, durationMs });
  lab.log("debug", `${tool}: ${outcome} in ${durationMs}ms`);
}

async function entryNamed({ lab, catalogue }: Call, name: string): Promise<Entry> {
  const entry = catalogue.get(name) ?? (await discoverOne(lab, name));
  if (entry) return entry;
  const fix =
    didYouMean(name, [...catalogue.keys()]).trim() || (lab.isStandalone ? undefined : "lab_find searches for tools.");
  throw new LabError("input", `No tool named ${quote(name, 60)}`, { fix });
}

function toFailure(error: unknown, { lab, notes }: Call): Result {
  const isCancelled = currentScope().signal.aborted;
  notes.outcome = isCancelled ? "cancelled" : isLabError(error, "refused") ? "refused" : "error";
  if (isCancelled) return { summary: "The call was cancelled.", isError: true };
  if (isLabError(error)) {
    notes.detail = clip(error.message, 300);
    return { summary: explain(error), isError: true };
  }
  lab.log("error", clip(error instanceof Error ? (error.stack ?? error.message) : String(error), 2000));
  return { summary: `${notes.tool} failed: ${explain(error)}`, isError: true };
}

async function toReply(result: Result, { lab, reader }: Call, sourceSize = 0): Promise<Reply> {
  if ("text" in result) return result;
  const { answer, png } = await withChart(result, titleOf(result, reader), lab.pages.addresses);
  const page = await lab.pages.first(answer, currentScope().redactor, reader, sourceSize);
  return { ...page, isError: result.isError ?? false, ...(png && { png }) };
}

let userName: string | undefined;

export function osUser(): string {
  try {
    return (userName ??= userInfo().username);
  } catch {
    // A container may run under a user id that has no name.
    return (userName = `uid ${process.getuid?.()}`);
  }
}
