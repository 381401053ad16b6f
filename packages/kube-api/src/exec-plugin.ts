import { causeIn, clip, isLabError, LabError, type RunProgram } from "@homelab/mcp-core";
import * as z from "zod";
import type { ClusterEntry, ExecPlugin } from "./kubeconfig.js";

const execCredential = z.object({
  status: z.object({
    token: z.string().optional(),
    clientCertificateData: z.string().optional(),
    clientKeyData: z.string().optional(),
    expirationTimestamp: z.string().nullish(),
  }),
});

export interface IssuedCredential {
  /** Fields of a kubeconfig user. */
  user: Record<string, string | undefined>;
  expires: number;
}

/**
 * Runs a credential plugin. The client library would run it for every request when the credential has no
 * expiry, with no deadline, and without the KUBERNETES_EXEC_INFO that most plugins require.
 */
export async function runExecPlugin(
  plugin: ExecPlugin,
  cluster: ClusterEntry,
  run: RunProgram,
): Promise<IssuedCredential> {
  const { command, apiVersion, installHint } = plugin;
  const spec = { interactive: false, cluster: plugin.provideClusterInfo ? cluster : undefined };
  const env = {
    ...Object.fromEntries((plugin.env ?? []).map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify({ apiVersion, kind: "ExecCredential", spec }),
  };
  const { exitCode, stdout, stderr } = await run(command, plugin.args ?? [], { env }).catch((error: unknown) => {
    if (!installHint || !isLabError(error, "settings")) throw error;
    throw new LabError("settings", error.message, { fix: clip(installHint) });
  });
  const status = exitCode === 0 ? statusIn(stdout) : undefined;
  if (!status) {
    const reason = causeIn(stderr.split("\n")) ?? "it printed no ExecCredential";
    throw new LabError("denied", `The credential plugin ${command} failed: ${reason}`, {
      fix: "Run kubectl once in a terminal to log in.",
    });
  }
  return {
    user: {
      token: status.token,
      "client-certificate-data": base64(status.clientCertificateData),
      "client-key-data": base64(status.clientKeyData),
    },
    expires: Date.parse(status.expirationTimestamp ?? "") || Infinity,
  };
}

function statusIn(output: string): z.output<typeof execCredential>["status"] | undefined {
  try {
    return execCredential.parse(JSON.parse(output)).status;
  } catch {
    // The parser's message would quote the credential.
    return undefined;
  }
}

function base64(text?: string): string | undefined {
  return text && Buffer.from(text).toString("base64");
}
