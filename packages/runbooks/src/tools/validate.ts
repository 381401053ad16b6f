import { count, LabError, some } from "@homelab/mcp-core";
import * as z from "zod";
import { fileOf, readTool } from "../library.js";

const MISTAKES_SHOWN = 10;

export const validate = readTool({
  name: "runbooks_validate",
  description: "Check the runbook files, or a draft, for mistakes. It runs nothing.",
  keywords: "lint syntax write",
  input: { yaml: z.string().meta({ json: true, description: "A draft. Default: every file" }).optional() },
  async run({ yaml }, { client, lab }) {
    const tools = lab?.toolArguments();
    const files = yaml ? [await fileOf("draft", "The draft", yaml, tools)] : await client.files(tools);
    const mistakes = files.flatMap((file) => file.mistakes);
    if (mistakes.length > 0)
      throw new LabError(
        "input",
        `${count(mistakes.length, "mistake")}. ${mistakes.slice(0, MISTAKES_SHOWN).join(" ")}`,
      );

    const steps = files.flatMap(({ runbook }) => [...(runbook?.steps ?? []), ...(runbook?.cleanup ?? [])]);
    const unknown = [...new Set(steps.flatMap(({ call, check }) => call ?? check ?? []))].filter(
      (tool) => !tools?.has(tool),
    );
    const gap = unknown.length > 0 ? `the names and arguments of ${some(unknown, 8)}, which no plugin here has` : "";
    return {
      summary: `No mistakes in ${some(
        files.map(({ name }) => name),
        20,
      )}.`,
      sections: [{ facts: { "Not checked": gap } }],
    };
  },
});
