import { callOf, type Plugin, type Row, some } from "@homelab/mcp-core";
import { inputOf, notesOf, signatureOf, stampOf, valuesOf } from "../format/parameters.js";
import { changeTool, type Library, missingTools, type RunbookFile, runbookIn, toolNameOf } from "../library.js";
import { agendaOf } from "../run/agenda.js";
import { type Run, RUN_FORMAT } from "../run/journal.js";
import { applyRun, LONGEST_RUN, planOf } from "../run/plan.js";

/** Each runbook whose systems are on is a change tool. So is a broken one, whose call then says what is wrong. */
export const discover: NonNullable<Plugin<never, Library>["discover"]> = async ({ client, lab }) =>
  (await client.files())
    .filter(({ runbook }) => !runbook || missingTools(runbook, lab).length === 0)
    .map((file) => ({
      ...toolOf(file),
      parameters: signatureOf(file.runbook?.parameters ?? {}),
      notes: notesOf(file.runbook?.parameters ?? {}),
    }));

function toolOf(file: RunbookFile): ReturnType<typeof changeTool> {
  const tool = toolNameOf(file);
  return changeTool({
    name: tool.slice("runbooks_".length),
    description: file.runbook?.description ?? "This runbook has mistakes; runbooks_validate lists them.",
    keywords: [file.runbook?.title, file.runbook?.keywords].join(" "),
    input: inputOf(file.runbook?.parameters ?? {}),
    applyTimeout: LONGEST_RUN,
    async plan(given, { kept, lab }) {
      const runbook = runbookIn(file);
      const stamp = typeof kept === "string" ? kept : stampOf(new Date());
      const values = valuesOf(tool, runbook.parameters, given, stamp);
      const named = Object.keys(runbook.parameters).filter((name) => name in given);
      const run: Run = {
        v: RUN_FORMAT,
        id: "",
        runbook: file.name,
        digest: file.digest,
        caller: lab?.caller,
        title: callOf(file.name, Object.fromEntries(named.map((name) => [name, values[name]])) as Row),
        values,
        updatedAt: Date.now(),
        steps: {},
      };
      const agenda = agendaOf(runbook, [...runbook.steps, ...runbook.cleanup], run, lab);
      if (agenda.items.every(({ isCleanup }) => isCleanup)) return { nothingToDo: some(agenda.warnings) };
      return { ...planOf("Run", run, agenda), keep: stamp, needsChange: true };
    },
    apply: applyRun,
  });
}
