import { toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { PangolinClient } from "../client.js";

export const { readTool, changeTool }: ReturnType<typeof toolsFor<PangolinClient>> = toolsFor();

export const resourceName = z.string().describe("Resource name, domain or URL");
