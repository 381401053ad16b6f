import * as z from "zod";
import { coreTool } from "./core-tool.js";

export const more = coreTool({
  name: "more",
  description: "The next page of an answer that said it has more.",
  input: { page: z.string() },
  isEverywhere: true,
  async run({ page }, { lab, reader }) {
    return { ...(await lab.pages.further(page, reader)), isError: false };
  },
});
