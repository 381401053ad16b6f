import {
  callOf,
  clip,
  count,
  diffFields,
  hideSecrets,
  type Outcome,
  type Plan,
  type Risk,
  type Section,
  some,
  type Target,
  toolsFor,
} from "@homelab/mcp-core";
import * as z from "zod";
import type { Ansible, ModuleRun, PlaybookRun } from "../client.js";
import type { Host } from "../inventory.js";
import { findAllowed, hostsArgument, objectArgument, placesOf, prepareModule, preparePlaybook } from "../requests.js";
import type { Play } from "../run/listing.js";
import { projectDigest } from "../run/project-digest.js";
import { changeSection, failureSection, moduleSections, outcomeOf, playbookSections } from "../run/report.js";
import type { Transcript } from "../run/transcript.js";

const { changeTool } = toolsFor<Ansible>();

const TASKS_SHOWN = 40;

export const runPlaybook = changeTool({
  name: "ansible_playbook",
  description: "Run a playbook that the operator allows.",
  keywords: "deploy configure provision upgrade patch update packages converge play",
  input: {
    name: z.string(),
    hosts: hostsArgument.optional(),
    tags: z.array(z.string()).optional(),
    variables: objectArgument("Extra variables, as a JSON object"),
  },
  timeout: 600,
  applyTimeout: 4 * 3600,
  async plan({ name, ...given }, { client, kept }): Promise<Plan<PlaybookRun>> {
    const { folder, playbooks, safeToCheck } = client.settings;
    const path = findAllowed("allowed playbook", name, playbooks);
    const digest = await projectDigest(folder, path);
    const { run, plays, hosts } = await preparePlaybook(client, path, given);
    const names = [...new Set(plays.flatMap((play) => play.hosts))];
    // The check is for the person who reads the preview, so it is not repeated at confirmation.
    const check = safeToCheck.includes(path) && !kept ? await client.runPlaybook(run, { check: true }) : undefined;
    const options = [run.tags && `tags ${run.tags.join(",")}`, ...valuesOf(run.variables)].filter(Boolean);
    return {
      summary: `Run ${path} on ${some(names)}${options.length > 0 ? ` with ${options.join(", ")}` : ""}`,
      risk: riskOf(client, path),
      targets: [{ name: path, identity: digest }, ...hosts.map(toTarget)],
      preview: [
        { lines: plays.flatMap(describePlay) },
        { title: "Variables", lines: valuesOf(run.variables) },
        ...checkSections(check),
      ],
      fingerprint: [digest, plays, placesOf(hosts)],
      subject: run,
      keep: true,
      check: safeToCheck.includes(path)
        ? callOf("ansible_playbook", { name, hosts: given.hosts })
        : callOf("ansible_facts", { hosts: given.hosts }),
    };
  },
  async apply(run, { client }) {
    const transcript = await client.runPlaybook(run);
    return toOutcome(run.playbook, transcript, playbookSections(transcript));
  },
});

export const runModule = changeTool({
  name: "ansible_module",
  description: "Run one module that the operator allows, ad hoc.",
  keywords: "adhoc task install package service on all hosts",
  input: {
    name: z.string(),
    hosts: hostsArgument,
    args: objectArgument("The module's arguments, as a JSON object"),
    become: z.boolean().optional().describe("As root"),
  },
  timeout: 60,
  applyTimeout: 3600,
  async plan({ name, ...given }, { client }): Promise<Plan<ModuleRun>> {
    const chosen = findAllowed("allowed module", name, client.settings.modules);
    const { run, hosts } = await prepareModule(client, chosen, given);
    const values = valuesOf(run.args);
    return {
      summary: `Run ${chosen}${run.become ? " as root" : ""} on ${some(run.hosts)}${values.length > 0 ? ` with ${values.join(", ")}` : ""}`,
      risk: riskOf(client, chosen),
      targets: [{ name: chosen }, ...hosts.map(toTarget)],
      preview: [
        { lines: [`Hosts: ${run.hosts.join(", ")}`] },
        { title: "Arguments", quoted: [JSON.stringify(hideSecrets(run.args))] },
      ],
      fingerprint: placesOf(hosts),
      subject: run,
      check: callOf("ansible_facts", { hosts: given.hosts }),
    };
  },
  async apply(run, { client }) {
    const transcript = await client.runModule(run);
    return toOutcome(run.module, transcript, moduleSections(transcript));
  },
});

function riskOf(client: Ansible, name: string): Risk {
  return client.settings.irreversible.includes(name) ? "irreversible" : "disruptive";
}

function toTarget({ name }: Host): Target {
  return { name, ref: `host:machine/${name}` };
}

function valuesOf(data: Record<string, unknown> = {}): string[] {
  return diffFields({}, data).map((line) => line.replace(/^\+ (.*?): /, "$1="));
}

function describePlay({ name, hosts, tasks }: Play): string[] {
  const names = some(
    tasks.map((task) => clip(task, 80)),
    TASKS_SHOWN,
  );
  return [`Play ${clip(name)} on ${some(hosts, 40)}`, `  ${count(tasks.length, "task")}: ${names}`];
}

function checkSections(check?: Transcript): Section[] {
  if (!check) return [{ lines: ["No diff: the operator has not marked this playbook safe to check."] }];
  return [
    {
      lines: [
        `Check mode ${outcomeOf(check).replace(/changed$/, "would change")}. It skips tasks that cannot be checked, such as commands.`,
      ],
    },
    failureSection(check),
    changeSection("Would change", check),
  ];
}

function toOutcome(name: string, transcript: Transcript, sections: Section[]): Outcome {
  return { summary: `${name} ${outcomeOf(transcript)}.`, sections, failed: transcript.hasFailed, undo: false };
}
