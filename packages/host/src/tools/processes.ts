import { bytes, count, percent, quote, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { fromEach, hostArgument, type Hosts } from "../client.js";
import { type Process, processes } from "../system/processes.js";

const { readTool } = toolsFor<Hosts>();

const UNUSUAL_STATES: Record<string, string> = { D: "waiting for I/O", Z: "zombie", T: "stopped" };
const ORDERS = {
  cpu: (a: Process, b: Process): number => b.cpu - a.cpu || b.memory - a.memory,
  memory: (a: Process, b: Process): number => b.memory - a.memory,
};

export const listProcesses = readTool({
  name: "host_processes",
  description: "The processes that use most CPU or memory now.",
  keywords: "top ps htop slow busy hog ram running pid usage",
  input: {
    host: hostArgument,
    sort: z.enum(["cpu", "memory"]).default("cpu"),
    search: z.string().optional().describe("Part of a command or user name"),
    limit: z.int().min(1).max(100).default(8),
  },
  run: ({ host, sort, search, limit }, { client }) =>
    fromEach(client.choose(host), async (machine) => {
      const all = (await machine.ask({ processes })).processes;
      // The masked command is searched, so that a search cannot spell out a secret.
      const matching = search
        ? all.filter((each) =>
            `${each.name} ${each.user} ${each.command()}`.toLowerCase().includes(search.toLowerCase()),
          )
        : all;
      const top = matching.sort(ORDERS[sort]).slice(0, limit);
      const hits = search ? `, ${matching.length || "none"} with ${quote(search)}` : "";
      const order = top.length < matching.length ? `; the top ${top.length} by ${sort}` : "";
      const rows = top.map(({ pid, user, cpu, memory, state, command }) => ({
        pid,
        user,
        "cpu (of a core)": percent(cpu),
        memory: bytes(memory),
        state: UNUSUAL_STATES[state],
        command: command(),
      }));
      return {
        summary: `${machine.name}: ${count(all.length, "process", "processes")}${hits}${order}.`,
        sections: [{ rows }],
      };
    }),
});
