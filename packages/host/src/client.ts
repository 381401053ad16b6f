import {
  type Answer,
  callOf,
  type ConnectContext,
  currentScope,
  explain,
  findOne,
  groupBy,
  isLabError,
  LabError,
  type Row,
  some,
  withDeadline,
} from "@homelab/mcp-core";
import * as z from "zod";
import type { Login } from "./logins.js";
import { Machine } from "./machine.js";
import type { Settings } from "./settings.js";

export interface Gathered<T> {
  results: { machine: Machine; value: T }[];
  failures: { machine: Machine; error: unknown }[];
}

/** Left over from the call's time, so that one silent host cannot cost the others' answers. */
const TIME_TO_ANSWER = 400;
/** The answers of more hosts may not fit one page, so those with problems are counted and come first. */
const FEW_HOSTS = 5;

export class Hosts {
  readonly machines: Machine[];

  constructor(
    readonly settings: Settings,
    logins: Login[],
    context: ConnectContext,
  ) {
    this.machines = logins.map((login) => new Machine(login, settings, context));
  }

  /** The named host, or all of them. Only listed hosts can be reached. */
  choose(host?: string): Machine[] {
    if (host === undefined) return this.machines;
    return [findOne(host, this.machines, { what: "listed host", names: ({ name }) => [name] })];
  }

  /** A call to suggest. It names the host only where there is a choice. */
  call(tool: string, machine: Machine, args: Row = {}): string {
    return callOf(tool, { host: this.machines.length > 1 ? machine.name : undefined, ...args });
  }
}

export const hostArgument = z.string().optional().describe("Default all");

/** The host for work that must not be done on several. */
export function onlyOne(machines: Machine[]): Machine {
  const [machine] = machines;
  if (machine && machines.length === 1) return machine;
  throw new LabError("ambiguous", "Say which host", { fix: `One of: ${machines.map(({ name }) => name).join(", ")}.` });
}

export async function gather<T>(machines: Machine[], work: (machine: Machine) => Promise<T>): Promise<Gathered<T>> {
  const limit = Math.min(currentScope().deadline - Date.now() - TIME_TO_ANSWER, 3_600_000);
  const settled = await Promise.allSettled(
    machines.map((machine) => withDeadline(machine.name, limit, () => work(machine))),
  );
  const gathered: Gathered<T> = { results: [], failures: [] };
  for (const [index, result] of settled.entries()) {
    const machine = machines[index] as Machine;
    if (result.status === "fulfilled") gathered.results.push({ machine, value: result.value });
    else gathered.failures.push({ machine, error: result.reason });
  }
  return gathered;
}

/** Lines that each begin with a host's name. What many hosts say in the same words is said once. */
export function sayOnce(lines: string[]): string[] {
  const nameIn = (line: string): string => line.split(" ", 1)[0] ?? "";
  // An SSH failure repeats the name.
  const wordsIn = (line: string): string => line.replaceAll(nameIn(line), "");
  return [...groupBy(lines, wordsIn).values()].flatMap((alike) => {
    const [first = ""] = alike;
    return alike.length > FEW_HOSTS
      ? `${first.replace(/\.$/, "")} (so too ${some(alike.slice(1).map(nameIn), 8)})`
      : alike;
  });
}

export interface HostAnswer extends Answer {
  isTroubled?: boolean;
}

/** One answer from several hosts. A host that lacks the thing asked about is left out, unless all do. */
export async function fromEach<T extends HostAnswer>(
  machines: Machine[],
  work: (machine: Machine) => Promise<T>,
): Promise<T | Answer> {
  const { results, failures } = await gather(machines, work);
  const silent = failures.filter(({ error }) => !isLabError(error, "not-found"));
  const [first] = results;
  if (!first && silent.length > 1)
    throw new LabError("unreachable", silent.map(({ error }) => explain(error)).join("; "));
  if (!first)
    throw (silent[0] ?? failures.find(({ error }) => /Did you mean/.test(explain(error))) ?? failures[0])?.error;
  if (results.length === 1 && silent.length === 0) return first.value;
  const troubled = results.length > FEW_HOSTS ? results.filter(({ value }) => value.isTroubled) : [];
  const ordered = [...new Set([...troubled, ...results])];
  const problems = troubled.length > 0 ? `, ${troubled.length} with problems, which come first` : "";
  const remainders = ordered.flatMap(({ machine, value }) => (value.more ? [{ machine, ...value.more }] : []));
  return {
    summary: `${results.length} of ${results.length + silent.length} hosts answered${problems}.`,
    sections: [
      { title: "Not checked", lines: sayOnce(silent.map(({ error }) => explain(error))) },
      ...ordered.flatMap(({ value }) => [{ lines: [value.summary] }, ...(value.sections ?? [])]),
    ],
    next: ordered.flatMap(({ value }) => value.next ?? []).slice(0, 3),
    more: remainders[0] && {
      what: remainders.map(({ machine, what }) => `${machine.name}: ${what}`).join("; "),
      sections: () => remainders.flatMap(({ machine, sections }) => [{ lines: [`${machine.name}:`] }, ...sections()]),
    },
  };
}
