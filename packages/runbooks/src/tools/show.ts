import * as z from "zod";
import { readTool } from "../library.js";
import { describe } from "./list.js";

export const show = readTool({
  name: "runbooks_show",
  description: "One runbook's YAML, to read or to copy.",
  keywords: "source steps example",
  input: { name: z.string().describe("Runbook name") },
  async run({ name }, { client, lab }) {
    const file = await client.find(name);
    return { summary: describe(file, lab), sections: [{ title: file.origin, quoted: [file.text] }] };
  },
});
