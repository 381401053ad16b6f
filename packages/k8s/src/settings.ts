import { kubeSettings } from "@homelab/kube-api";
import { httpSettings, pathSetting, secretSetting } from "@homelab/mcp-core";

export const settings = kubeSettings.extend({
  url: httpSettings.shape.url
    .optional()
    .describe("API server to use in place of a kubeconfig; `context` is then only its label"),
  token: secretSetting("Bearer token for `url`").optional(),
  caFile: pathSetting("CA certificate of `url`, in PEM").optional(),
});
