import {
  bytes,
  clip,
  count,
  duration,
  hideSecrets,
  isRecord,
  LabError,
  quote,
  type Row,
  some,
  toolsFor,
} from "@homelab/mcp-core";
import * as z from "zod";
import type { Ansible } from "../client.js";
import { hostsArgument, prepareModule } from "../requests.js";
import { failureSection } from "../run/report.js";
import type { TaskResult, Transcript } from "../run/transcript.js";
import { type Leaf, leavesOf, maskVariables, shownVariable } from "../secrets.js";

const { readTool } = toolsFor<Ansible>();

/** Facts that hold whatever a person or another program put there. */
const FREE_FORM = /^(?:env|local|cmdline|proc_cmdline|facter\w*|ohai\w*)\b/;

export const ping = readTool({
  name: "ansible_ping",
  description: "Which hosts Ansible can log in to and run on.",
  keywords: "reachable alive up down ssh connectivity",
  input: { hosts: hostsArgument.default("all") },
  timeout: 120,
  async run({ hosts }, { client }) {
    const { transcript, answered, asked } = await ask(client, "ansible.builtin.ping", hosts);
    const names =
      answered.length > 0
        ? `: ${some(
            answered.map(({ host }) => host),
            40,
          )}`
        : "";
    return {
      summary: `${answered.length} of ${count(asked, "host")} answered${names}.`,
      sections: [failureSection(transcript)],
    };
  },
});

export const facts = readTool({
  name: "ansible_facts",
  description: "Operating system, kernel, hardware and uptime of hosts, or any other fact.",
  keywords: "setup gather distribution version os cpu memory compare machines",
  input: {
    hosts: hostsArgument.default("all"),
    search: z.string().optional().describe("Part of a fact's name: mounts"),
  },
  timeout: 180,
  async run({ hosts, search }, { client }) {
    const { transcript, answered, asked } = await ask(client, "ansible.builtin.setup", hosts);
    const scope = `${answered.length} of ${count(asked, "host")}`;
    if (!search)
      return { summary: `Facts of ${scope}.`, sections: [failureSection(transcript), { rows: answered.map(toRow) }] };
    const sections = answered.map((result) => ({ title: result.host, lines: factsNamed(search, result) }));
    const isFound = sections.some(({ lines }) => lines.length > 0);
    return {
      summary: `${isFound ? "Facts" : "No facts"} with ${quote(search)} in their name, on ${scope}.`,
      sections: [failureSection(transcript), ...sections],
    };
  },
});

async function ask(
  client: Ansible,
  module: string,
  hosts: string,
): Promise<{ transcript: Transcript; answered: TaskResult[]; asked: number }> {
  const { run } = await prepareModule(client, module, { hosts });
  const transcript = await client.runModule(run);
  if (transcript.error) throw new LabError("upstream", `Ansible failed: ${transcript.error}`);
  const answered = transcript.results.filter(({ status }) => status === "ok");
  return { transcript, answered: answered.sort((a, b) => a.host.localeCompare(b.host)), asked: run.hosts.length };
}

function leavesIn({ data }: TaskResult): Leaf[] {
  const all = isRecord(data.ansible_facts) ? data.ansible_facts : {};
  const unprefixed = Object.fromEntries(
    Object.entries(all).map(([name, value]) => [name.replace(/^ansible_/, ""), value]),
  );
  maskVariables(leavesOf(unprefixed).filter(([path]) => FREE_FORM.test(path) && path !== "env.PWD"));
  return leavesOf(hideSecrets(unprefixed));
}

function factsNamed(search: string, result: TaskResult): string[] {
  const wanted = search.toLowerCase().replace(/^ansible_/, "");
  return leavesIn(result)
    .filter(([path]) => path.toLowerCase().includes(wanted))
    .map(([path, value]) => `${path}: ${FREE_FORM.test(path) ? shownVariable([path, value]) : clip(value)}`);
}

function toRow(result: TaskResult): Row {
  const fact = Object.fromEntries(leavesIn(result));
  return {
    host: result.host,
    os: [fact.distribution, fact.distribution_version].filter(Boolean).join(" "),
    kernel: fact.kernel,
    arch: fact.architecture,
    cpus: fact.processor_vcpus,
    memory: fact.memtotal_mb && bytes(Number(fact.memtotal_mb) * 1024 ** 2),
    up: fact.uptime_seconds && duration(Number(fact.uptime_seconds) * 1000),
    virtual: fact.virtualization_role === "guest" ? fact.virtualization_type : undefined,
  };
}
