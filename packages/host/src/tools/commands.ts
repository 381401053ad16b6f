import { callOf, hideSecrets, LabError, list, progress, toolsFor } from "@homelab/mcp-core";
import { join } from "shlex";
import * as z from "zod";
import { fromEach, hostArgument, onlyOne, type Hosts } from "../client.js";
import { execute, prepare, signatureOf } from "../commands.js";
import { LONGEST_COMMAND } from "../settings.js";

const { readTool, changeTool } = toolsFor<Hosts>();

const args = z.string().optional().meta({ json: true, description: "Its arguments, as a JSON object" });

export const commands = readTool({
  name: "host_commands",
  description: "List the operator's named commands; with a name, run one that only reads.",
  keywords: "script shell exec custom",
  input: { host: hostArgument, name: z.string().optional(), args },
  timeout: 120,
  async run({ name, ...request }, { client }) {
    if (name === undefined) {
      const chosen = client.choose(request.host).map((machine) => machine.name);
      const offered = Object.entries(client.settings.commands).filter(([, { hosts = chosen }]) =>
        hosts.some((host) => chosen.includes(host)),
      );
      return list("named commands", offered, ([key, command]) => ({
        name: key,
        risk: command.risk,
        hosts: command.hosts?.join(", "),
        args: signatureOf(command),
        description: command.description,
      }));
    }
    const invocation = prepare(client, { name, ...request });
    if (invocation.command.risk !== "read")
      throw new LabError("refused", `Nothing has run: ${invocation.name} is a change (${invocation.command.risk})`, {
        fix: `Plan it with ${callOf("host_run", { name: invocation.name })}.`,
      });
    return fromEach(invocation.machines, (machine) => execute(machine, invocation));
  },
});

export const runCommand = changeTool({
  name: "host_run",
  description: "Run one of the operator's named commands that changes something.",
  keywords: "script shell exec custom",
  input: { host: z.string().optional().describe("Needed if it can run on several"), name: z.string(), args },
  applyTimeout: LONGEST_COMMAND + 30,
  async plan(request, { client }) {
    const invocation = prepare(client, request);
    const { name, command, words } = invocation;
    if (command.risk === "read")
      throw new LabError("input", `${name} only reads`, { fix: `Run it with ${callOf("host_commands", { name })}.` });
    const machine = onlyOne(invocation.machines);
    return {
      summary: `Run ${name} on ${machine.name}: ${join(hideSecrets(words))}`,
      risk: command.risk,
      targets: [{ name: `${machine.name}/${name}` }],
      preview: [{ lines: [command.description] }],
      fingerprint: [machine.name, words, command.risk],
      subject: { machine, invocation },
      check: client.call("host_processes", machine, { search: words[0] }),
    };
  },
  async apply({ machine, invocation }) {
    progress(`running ${invocation.name} on ${machine.name}`);
    return { ...(await execute(machine, invocation)), undo: false };
  },
});
