import * as z from "zod";
import { coreTool } from "./core-tool.js";

export const more = coreTool({
  name: "more",
  description: "The next page of an answer that said it has more.",
  input: { page: z.string() },
  isEverywhere: true,
  async run({ page }, { lab, reader }) {
    const further = await lab.pages.further(page, reader);
    return { ...further, text: lab.isDemo ? `(demo data)\n${further.text}` : further.text, isError: false };
  },
});
