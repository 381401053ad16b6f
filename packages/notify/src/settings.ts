import { httpSettings, parseDuration, secretSetting } from "@homelab/mcp-core";
import * as z from "zod";

function address(description: string): z.ZodOptional<z.ZodString> {
  const isUrl = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text);
  return secretSetting(description).refine(isUrl, "is not an http or https URL").optional();
}

export const settings = z
  .object({
    slackUrl: address("Slack incoming webhook"),
    discordUrl: address("Discord webhook"),
    ntfyUrl: address("ntfy topic, such as https://ntfy.sh/my-topic").refine(
      (url) => !url || !URL.canParse(url) || /\/[\w-]{1,64}\/?$/.test(new URL(url).pathname),
      "must end with the topic",
    ),
    ntfyToken: secretSetting("ntfy access token").optional(),
    webhookUrl: address("Any address that takes a POST of JSON"),
    webhookHeaders: httpSettings.shape.headers.describe("Headers for that webhook, such as Authorization"),
    caFile: httpSettings.shape.caFile.describe("Certificate of a private CA, for ntfy and the webhook"),
    approvals: z.boolean().default(true).describe("Tell of each plan that waits for a person"),
    problemsEvery: z
      .string()
      .refine((text) => (parseDuration(text) ?? 0) >= 1000, "is not a duration of at least 1s, such as 2m")
      .optional()
      .describe("While serving HTTP, look for problems this often, such as 2m. Default: never"),
  })
  .refine(
    ({ slackUrl, discordUrl, ntfyUrl, webhookUrl }) => slackUrl ?? discordUrl ?? ntfyUrl ?? webhookUrl,
    "Set NOTIFY_SLACK_URL, NOTIFY_DISCORD_URL, NOTIFY_NTFY_URL or NOTIFY_WEBHOOK_URL, or the same in systems.notify",
  );

export type Settings = z.output<typeof settings>;
