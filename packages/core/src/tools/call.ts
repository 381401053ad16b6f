import * as z from "zod";
import { LabError } from "../errors.js";
import { coreTool } from "./core-tool.js";

export const call = coreTool({
  name: "call",
  description: "Run any tool that lab_find or an answer names. It reads or previews, and never changes anything.",
  input: {
    name: z.string().describe("Tool name"),
    args: z.string().meta({ json: true, description: 'JSON object, such as {"name":"plex"}' }).optional(),
  },
  async run({ name, args }, outer) {
    return outer.runInstead(name, parseArguments(args));
  },
});

function parseArguments(text = "{}"): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new LabError("input", "args is not JSON", { fix: 'Write it like {"name":"plex","since":"1h"}.' });
  }
}
