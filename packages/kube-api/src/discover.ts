import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { delimiter, join } from "node:path";
import { type Environment, LabError, pathSetting } from "@homelab/mcp-core";
import * as z from "zod";

export const SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

export const kubeSettings = z.object({
  kubeconfig: pathSetting(
    "Kubeconfig file. Default: KUBECONFIG, ~/.kube/config or the pod's service account",
  ).optional(),
  context: z.string().optional().describe("Kubeconfig context. Default: the current one"),
});

export type KubeSettings = z.output<typeof kubeSettings>;

/** For a plugin's `detect`: empty settings if kubectl would look for a cluster here. It reads no file. */
export function detectKubeconfig(env: Environment): KubeSettings | undefined {
  if (env.KUBECONFIG) return env.KUBECONFIG === devNull ? undefined : {};
  return homeKubeconfig(env) || isInPod(env) ? {} : undefined;
}

/** The files to merge, or none when the pod's service account is to be used. */
export function kubeconfigFiles({ kubeconfig }: KubeSettings, env: Environment): string[] {
  const named = kubeconfig ?? env.KUBECONFIG;
  if (named) {
    const files = named.split(delimiter).filter((file) => existsSync(file));
    if (files.length > 0) return files;
    // Falling back would point every call at a cluster that the user did not mean.
    throw new LabError("settings", `No kubeconfig exists at ${named}`, {
      fix: `Correct ${kubeconfig ? "the kubeconfig setting" : "KUBECONFIG"}.`,
    });
  }
  const usual = homeKubeconfig(env);
  if (usual) return [usual];
  if (isInPod(env)) return [];
  throw new LabError("settings", "There is no kubeconfig", { fix: "Set KUBECONFIG, or create ~/.kube/config." });
}

function homeKubeconfig(env: Environment): string | undefined {
  const home = env.HOME ?? env.USERPROFILE;
  const file = home && join(home, ".kube", "config");
  return file && existsSync(file) ? file : undefined;
}

function isInPod(env: Environment): boolean {
  return Boolean(env.KUBERNETES_SERVICE_HOST) && existsSync(join(SERVICE_ACCOUNT, "token"));
}
