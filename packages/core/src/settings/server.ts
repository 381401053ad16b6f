import { join } from "node:path";
import * as z from "zod";
import { LOG_LEVELS } from "../log.js";
import type { Environment } from "../plugin/plugin.js";
import { pathSetting, secretSetting } from "../upstream/settings.js";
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
  plugins: z
    .array(z.string())
    .default([])
    .describe("Plugins of your own for the aggregator: package names or paths, from the settings file's folder"),
  aliases: z
    .record(z.string(), z.array(z.string()))
    .default({})
    .describe("For each machine's name, the other names and addresses that systems know it by"),
  stateDir: pathSetting("Folder for plans and the audit trail").optional(),
  logLevel: z.enum(LOG_LEVELS).default("warn").describe("What is written to stderr"),
  token: secretSetting("Bearer token for HTTP clients, with every right that writes allows").optional(),
  pagePassword: secretSetting("Password of the page for people").optional(),
  publicUrl: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("Where clients reach this server, such as https://mcp.lab.example"),
  allowedHosts: z.array(z.string()).default([]).describe("Further host names that it may be reached by"),
  rateLimit: z.int().positive().default(20_000).describe("HTTP requests a minute for each caller"),
  oidcIssuer: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("OIDC provider whose access tokens are accepted"),
  oidcAudience: z.string().optional().describe("The audience that they must name; default the public URL's /mcp"),
  oidcUsers: z
    .array(z.string())
    .optional()
    .describe("Subjects that are let in; default all that the provider authorises"),
  oidcSystems: z.array(z.string()).optional().describe("Systems that OIDC users see; default all"),
  oidcWrites: z.array(z.string()).default([]).describe("What OIDC users may change, within writes"),
});

export type ServerSettings = z.output<typeof serverSettings> & { stateDir: string };

export function readServerSettings(
  file: SettingsFile,
  env: Environment,
  onSecret: (value: string) => void,
): ServerSettings {
  const withSystems = serverSettings.extend({ systems: z.record(z.string(), z.unknown()).optional() });
  // As in Compose files, an x- key is a place for anchors.
  const given = Object.fromEntries(Object.entries(file.data).filter(([key]) => !key.startsWith("x-")));
  const { systems: _, ...settings } = readValues(withSystems, given, {
    env,
    file,
    path: [],
    envPrefix: "HOMELAB",
    onSecret,
  });
  const stateDir = settings.stateDir ?? join(env.XDG_STATE_HOME || join(homeOf(env), ".local", "state"), "homelab-mcp");
  return { ...settings, stateDir };
}
