import { join } from "node:path";
import * as z from "zod";
import { LOG_LEVELS } from "../log.js";
import type { Environment } from "../plugin/plugin.js";
import { pathSetting } from "../upstream/settings.js";
import { homeOf, type SettingsFile } from "./file.js";
import { readValues } from "./values.js";

/** The top level of the settings file. Each key is also `HOMELAB_<KEY>`. */
export const serverSettings = z.object({
  writes: z.array(z.string()).default([]).describe("Systems or tools that may change things, or all"),
  approval: z.enum(["ask", "external", "chat"]).default("ask").describe("How a person consents to a change"),
  approvalTimeout: z.number().positive().max(600).default(120).describe("Seconds to wait for an answer to a prompt"),
  tools: z.enum(["default", "all"]).default("default").describe("all lists the aggregator's whole catalogue"),
  timeout: z.number().positive().max(3600).default(20).describe("Seconds that a read may take"),
  off: z.array(z.string()).default([]).describe("Systems to turn off"),
  aliases: z
    .record(z.string(), z.array(z.string()))
    .default({})
    .describe("For each machine's name, the other names and addresses that systems know it by"),
  stateDir: pathSetting("Folder for plans and the audit trail").optional(),
  logLevel: z.enum(LOG_LEVELS).default("warn").describe("What is written to stderr"),
});

export type ServerSettings = z.output<typeof serverSettings> & { stateDir: string };

export function readServerSettings(
  file: SettingsFile,
  env: Environment,
  onSecret: (value: string) => void,
): ServerSettings {
  const withSystems = serverSettings.extend({ systems: z.record(z.string(), z.unknown()).optional() });
  const { systems: _, ...settings } = readValues(withSystems, file.data, {
    env,
    file,
    path: [],
    envPrefix: "HOMELAB",
    onSecret,
  });
  const stateDir = settings.stateDir ?? join(env.XDG_STATE_HOME || join(homeOf(env), ".local", "state"), "homelab-mcp");
  return { ...settings, stateDir };
}
