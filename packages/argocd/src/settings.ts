import { kubeSettings } from "@homelab/kube-api";
import { httpSettings, secretSetting } from "@homelab/mcp-core";
import * as z from "zod";

export const settings = httpSettings
  .extend({
    url: httpSettings.shape.url
      .optional()
      .describe("Address, with any root path. Without it, mcp-argocd reads apps through the kubeconfig"),
    token: secretSetting("An account's or project role's API token").optional(),
    username: z.string().optional().describe("Local account, to log in without a token"),
    ...kubeSettings.shape,
  })
  .refine(({ url, token, password }) => url || !(token || password), {
    path: ["url"],
    message: "is needed with a token or password",
  })
  .refine(({ token, username, password }) => token || Boolean(username) === Boolean(password), {
    path: ["password"],
    message: "and the user name go together",
  });
