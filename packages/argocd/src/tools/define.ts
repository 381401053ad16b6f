import { toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { ArgoClient } from "../client.js";

export const { readTool, changeTool }: ReturnType<typeof toolsFor<ArgoClient>> = toolsFor();

export const appName = z.string().describe("App name, or namespace/name");
