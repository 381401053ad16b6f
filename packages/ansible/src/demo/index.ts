import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Demo } from "@homelab/mcp-core";
import type { DemoMachine } from "@homelab/mcp-core/demo";
import type * as z from "zod";
import { EVENT_PREFIX } from "../run/callback.js";
import type { Counts } from "../run/transcript.js";
import type { settings } from "../settings.js";
import {
  demoProject,
  type DemoTask,
  factsOf,
  MACHINES,
  type Project,
  RELAY_LOGIN,
  UNREACHABLE,
  variablesOf,
} from "./project.js";

interface Play {
  name: string;
  hosts: string[];
  tasks: DemoTask[];
}

const MODULES: Record<string, Omit<DemoTask, "name" | "module">> = {
  ping: { data: () => ({ ping: "pong" }) },
  setup: { data: (machine) => ({ ansible_facts: factsOf(machine) }) },
  stat: { data: () => ({ stat: { exists: false } }) },
  service: { diff: { path: "", lines: [] } },
};

export function startDemo(project = demoProject()): Required<Demo<z.input<typeof settings>>> {
  const done = new Set<string>();
  return {
    settings: {
      folder: "/srv/ansible-demo",
      playbooks: ["baseline.yml", "upgrade.yml"],
      safeToCheck: ["baseline.yml"],
      readOnlyPlaybooks: ["pending-updates.yml"],
      variables: ["reboot"],
      modules: ["service"],
      readOnlyModules: ["stat"],
    },
    async run(command, args, { onLines } = {}) {
      const result = { exitCode: 0, stdout: "", stderr: "", isCut: false };
      if (command === "ansible-inventory") return { ...result, stdout: JSON.stringify(inventoryOf(project)) };
      const play = await playOf(project, args);
      if (args.includes("--list-tasks")) return { ...result, stdout: listing(play) };
      const events = perform(play, args.includes("--check") ? new Set(done) : done, args.includes("--diff"));
      onLines?.(events.map((event) => EVENT_PREFIX + JSON.stringify(event)));
      return { ...result, exitCode: play.hosts.includes(UNREACHABLE) ? 4 : 0 };
    },
  };
}

function inventoryOf({ groups }: Project): object {
  return {
    _meta: { hostvars: Object.fromEntries(Object.values(MACHINES).map((each) => [each.name, variablesOf(each)])) },
    all: { children: Object.keys(groups) },
    ...Object.fromEntries(Object.entries(groups).map(([name, hosts]) => [name, { hosts }])),
  };
}

async function playOf({ playbooks, groups }: Project, args: string[]): Promise<Play> {
  const option = (prefix: string): string | undefined =>
    args.find((arg) => arg.startsWith(prefix))?.slice(prefix.length);
  const path = args.at(-1) ?? "";
  const playbook = playbooks[basename(path)];
  if (!playbook) {
    const [{ hosts, tasks }] = JSON.parse(await readFile(path, "utf8"));
    const module = tasks[0].name.split(".").at(-1);
    return { name: "", hosts, tasks: [{ name: tasks[0].name, module, ...MODULES[module] }] };
  }
  const [limitFile, tags] = [option("--limit=@"), option("--tags=")?.split(",")];
  const limit = limitFile && (await readFile(limitFile, "utf8")).split("\n");
  return {
    name: playbook.name,
    hosts: (groups[playbook.hosts] ?? []).filter((host) => !limit || limit.includes(host)),
    tasks: playbook.tasks.filter(({ tag = "" }) => !tags || tags.includes(tag)),
  };
}

function listing({ name, hosts, tasks }: Play): string {
  return [
    `  play #1 (servers): ${name}\tTAGS: []`,
    `    hosts (${hosts.length}):`,
    ...hosts.map((host) => `      ${host}`),
    "    tasks:",
    ...tasks.map((task) => `      ${task.name}\tTAGS: [${task.tag ?? ""}]`),
  ].join("\n");
}

/** The events of a run. `done` holds the changes that have been made, which a second run does not repeat. */
function perform({ hosts, tasks }: Play, done: Set<string>, withDiffs: boolean): object[] {
  const events: object[] = [{ variables: [["vault_mail_login", RELAY_LOGIN]] }];
  const recap: Record<string, Counts> = {};
  for (const host of hosts) {
    const machine = MACHINES[host] as DemoMachine;
    const counts = { ok: 0, changed: 0, failures: 0, unreachable: 0, skipped: 0 };
    recap[host] = counts;
    for (const { name: task, module, diff, data } of tasks) {
      if (host === UNREACHABLE) {
        const msg = `Failed to connect to the host via ssh: ssh: connect to host ${machine.ip} port 22: No route to host`;
        events.push({ host, task, module, status: "unreachable", data: { msg } });
        counts.unreachable++;
        break;
      }
      const isChange = diff !== undefined && !done.has(host + task);
      done.add(host + task);
      counts.ok++;
      if (isChange) counts.changed++;
      const diffs = isChange && withDiffs ? [diff] : [];
      events.push({ host, task, module, status: isChange ? "changed" : "ok", diffs, data: data?.(machine) ?? {} });
    }
  }
  return [...events, { recap }];
}
