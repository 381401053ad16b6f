import { toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { Stack } from "../client.js";

export const { readTool, changeTool }: ReturnType<typeof toolsFor<Stack>> = toolsFor<Stack>();

export const downloadName = z.string().describe("Its id or full title in media_queue");
