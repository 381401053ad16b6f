import { type Answer, LabError, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { Ansible } from "../client.js";
import {
  findAllowed,
  hostsArgument,
  namesOfAllowed,
  objectArgument,
  prepareModule,
  preparePlaybook,
} from "../requests.js";
import { moduleSections, outcomeOf, playbookSections } from "../run/report.js";
import type { Settings } from "../settings.js";

const { readTool } = toolsFor<Ansible>();

export const read = readTool({
  name: "ansible_read",
  description: "Run a read-only playbook or module; without a name, list all that may run.",
  keywords: "report audit which playbooks available allowed ad hoc",
  input: {
    name: z.string().optional(),
    hosts: hostsArgument.optional(),
    args: objectArgument("A module's arguments or a playbook's variables, as a JSON object"),
  },
  timeout: 600,
  async run({ name, hosts, args }, { client }) {
    const { settings } = client;
    if (name === undefined) return listAllowed(settings);
    const readOnly = [...settings.readOnlyPlaybooks, ...settings.readOnlyModules];
    const isIn = (allowed: string[]): boolean => allowed.flatMap(namesOfAllowed).includes(name);
    if (!isIn(readOnly) && isIn([...settings.playbooks, ...settings.modules]))
      throw new LabError("refused", `${name} is not marked read-only`, {
        fix: `Preview it with ${isIn(settings.playbooks) ? "ansible_playbook" : "ansible_module"}.`,
      });

    const chosen = findAllowed("read-only playbook or module", name, readOnly);
    if (settings.readOnlyModules.includes(chosen)) {
      const { run } = await prepareModule(client, chosen, { hosts: hosts ?? "all", args });
      const transcript = await client.runModule(run);
      return { summary: `${chosen} ${outcomeOf(transcript)}.`, sections: moduleSections(transcript) };
    }
    const { run } = await preparePlaybook(client, chosen, { hosts, variables: args });
    const transcript = await client.runPlaybook(run);
    return { summary: `${chosen} ${outcomeOf(transcript)}.`, sections: playbookSections(transcript, { isRead: true }) };
  },
});

function listAllowed({ readOnlyPlaybooks, readOnlyModules, playbooks, modules, variables }: Settings): Answer {
  const facts = {
    "With ansible_read": [...readOnlyPlaybooks, ...readOnlyModules].join(", "),
    "With ansible_playbook": playbooks.join(", "),
    "With ansible_module": modules.join(", "),
    "Variables that may be set": variables.join(", "),
  };
  if (!Object.values(facts).some(Boolean)) return { summary: "The operator has allowed no playbook or module." };
  return { summary: "What the operator allows.", sections: [{ facts }] };
}
