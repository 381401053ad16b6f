import { levelOf, type LogAnswer, logArguments, type LogQuery, readLogs, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { fromEach, hostArgument, type Hosts } from "../client.js";
import type { Machine } from "../machine.js";
import { journalOf } from "../system/journal.js";
import { findUnit } from "../system/units.js";

const { readTool } = toolsFor<Hosts>();

const DAY = 86_400_000;

export const journal = readTool({
  name: "host_journal",
  description: "The journal of a systemd unit, the kernel or a whole host: errors first, repeats folded.",
  keywords: "logs journalctl syslog dmesg messages oom",
  input: {
    host: hostArgument,
    name: z.string().optional().describe("A unit, or kernel; default everything in the last 24h"),
    priority: z.enum(["err", "warning"]).optional().describe("Only this and worse"),
    ...logArguments,
  },
  timeout: 45,
  run: ({ host, name, priority, ...query }, { client }) =>
    fromEach(client.choose(host), async (machine) => {
      const answer = await readJournal(machine, name, query, priority);
      return { ...answer, isTroubled: showsErrors(answer) };
    }),
});

function showsErrors({ sections = [] }: LogAnswer): boolean {
  return sections.some((section) => "quoted" in section && section.quoted.some((line) => levelOf(line) === "error"));
}

export async function readJournal(
  machine: Machine,
  name: string | undefined,
  query: LogQuery,
  priority?: string,
): Promise<LogAnswer> {
  const isKernel = name === "kernel";
  const unit = name === undefined || isKernel ? undefined : await findUnit(machine, name);
  const since = query.since ?? (name || query.lines ? undefined : new Date(Date.now() - DAY));
  const subject = `${unit ?? name ?? "The journal"} on ${machine.name}${priority ? `, ${priority} and worse` : ""}`;
  return readLogs(subject, [journalOf(machine, { unit, priority, isKernel })], { ...query, since });
}
