import { httpSettings, pathSetting, secretSetting } from "@homelab/mcp-core";
import * as z from "zod";

const globs = (description: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string().min(1)).default([]).describe(description);

/** One instance is one MCP server. */
export const settings = httpSettings
  .extend({
    url: z
      .url({ protocol: /^https?$/, error: "is not an http or https URL" })
      .optional()
      .describe("The server's whole Streamable HTTP or SSE address, such as http://nas:8000/mcp"),
    command: z.string().optional().describe("In place of url: the program of a stdio server, run without a shell"),
    args: z.array(z.string()).default([]).describe("The program's arguments"),
    cwd: pathSetting("The program's working folder").optional(),
    env: z.record(z.string(), z.string()).default({}).describe("The program's environment variables"),
    secretEnv: z
      .record(z.string(), secretSetting("Value"))
      .default({})
      .describe("Further variables, which are masked everywhere and can come from a file or command"),
    passEnv: z.array(z.string()).default(["PATH"]).describe("Names of our own variables that the program gets too"),
    read: globs("Globs of tools that change nothing, and so run at once"),
    routine: globs("Globs of tools that run on the confirm call alone"),
    disruptive: globs("Globs of tools that a person must approve"),
    irreversible: globs("Globs of tools whose name a person must type to approve"),
    hidden: globs("Globs of tools that can be neither found nor called"),
    others: z
      .enum(["disruptive", "irreversible", "hidden"])
      .default("disruptive")
      .describe("The class of a tool that no glob matches"),
  })
  .refine(({ url, command }) => Boolean(url) !== Boolean(command), "An MCP server needs either url or command");

export type Settings = z.output<typeof settings>;
