import { type Answer, toolsFor } from "@homelab/mcp-core";
import type { HomeClient } from "../client.js";
import type { Home } from "../entities.js";

export const { readTool, changeTool }: ReturnType<typeof toolsFor<HomeClient>> = toolsFor();

export function withGap(answer: Answer, { gap }: Home): Answer {
  return gap ? { ...answer, sections: [...(answer.sections ?? []), { lines: [`Not checked: ${gap}.`] }] } : answer;
}
