import { parseDuration, pathSetting, secretSetting } from "@homelab/mcp-core";
import * as z from "zod";

export const settings = z
  .object({
    repository: z.string().min(1).describe("The repository as restic spells it: /srv/restic, s3:https://host/bucket"),
    password: secretSetting("The repository's password").optional(),
    passwordCommand: z.string().optional().describe("A command that restic runs to get the password"),
    env: z
      .record(z.string(), secretSetting("Value"))
      .default({})
      .describe("Variables for the backend, such as AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"),
    caFile: pathSetting("Certificate of a private CA, in PEM").optional(),
    program: z.string().default("restic").describe("The restic program"),
    interval: z
      .string()
      .refine((text) => parseDuration(text), "is not a duration such as 6h or 1d")
      .optional()
      .describe("Time between scheduled backups, such as 1d; default: judged from recent snapshots"),
    retired: z.array(z.string()).default([]).describe("Hosts that no longer back up, and so are never overdue"),
    covers: z
      .record(z.string(), z.array(z.string()))
      .default({})
      .describe("By backed-up path or host:path, the refs of what it holds, such as docker:volume/photos"),
  })
  .refine(({ password, passwordCommand }) => password || passwordCommand, {
    path: ["password"],
    message: "must be set, or passwordCommand",
  });

export type Settings = z.output<typeof settings>;
