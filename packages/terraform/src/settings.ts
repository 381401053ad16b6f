import { basename } from "node:path";
import { pathSetting, secretSetting } from "@homelab/mcp-core";
import * as z from "zod";

export const settings = z.object({
  folders: z
    .array(pathSetting("Folder"))
    .min(1)
    .refine((folders) => new Set(folders.map((path) => basename(path))).size === folders.length, "has two of one name")
    .describe("Initialised root modules; each goes by the last part of its path"),
  program: z.string().default("terraform").describe("terraform, tofu, or the path of either"),
  env: z
    .record(z.string(), secretSetting("Value"))
    .default({})
    .describe("Secret variables for providers and backends, such as TF_VAR_api_token"),
});

export type Settings = z.output<typeof settings>;
