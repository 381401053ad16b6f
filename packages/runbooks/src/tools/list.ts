import { existsSync } from "node:fs";
import { count, type LabView, some } from "@homelab/mcp-core";
import { signatureOf } from "../format/parameters.js";
import { missingTools, readTool, type RunbookFile, toolNameOf } from "../library.js";

export const list = readTool({
  name: "runbooks_list",
  description: "The runbooks: procedures of several steps that run under one approval.",
  keywords: "available routines checklists",
  input: {},
  async run(_, { client, lab }) {
    const files = await client.files();
    const { folder } = client;
    const place = folder && `Your own go in ${folder}${existsSync(folder) ? "" : ", which does not exist"}.`;
    return {
      summary: [`${count(files.length, "runbook")}.`, place].filter(Boolean).join(" "),
      sections: [{ lines: [...files.map((file) => `- ${describe(file, lab)}`), ...whereToRun(lab)] }],
    };
  },
});

export function describe(file: RunbookFile, lab?: LabView): string {
  const { runbook, mistakes } = file;
  if (!runbook) return `${file.name} is broken: ${mistakes[0]}`;
  const missing = missingTools(runbook, lab);
  const lack = missing.length > 0 ? ` Cannot run here, without ${some(missing)}.` : "";
  return `${toolNameOf(file)}(${signatureOf(runbook.parameters)}): ${runbook.description}${lack}`;
}

function isAlone(lab?: LabView): boolean {
  return lab?.prefixes.every((prefix) => prefix === "runbooks") ?? true;
}

function whereToRun(lab?: LabView): string[] {
  return isAlone(lab) ? ["This server has no other system. Runbooks run in the aggregator, @homelab/mcp."] : [];
}
