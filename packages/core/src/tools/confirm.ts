import * as z from "zod";
import { confirm } from "../changes/confirm.js";
import { coreTool } from "./core-tool.js";

export const confirmTool = coreTool({
  name: "confirm",
  description:
    "Apply a previewed plan that the user wants. The only tool that changes anything; a repeat gives the first result.",
  input: {
    plan: z.string().describe("Id from the preview"),
    summary: z.string().describe("The preview's summary, exactly"),
  },
  isEverywhere: true,
  effect: "confirm",
  run: ({ plan, summary }, call) => confirm(plan, summary, call),
});
