import { readFileSync } from "node:fs";
import { Agent } from "node:http";
import { Agent as TlsAgent } from "node:https";
import { createSecureContext } from "node:tls";
import { KEEP_ALIVE } from "@homelab/mcp-core";
import type { ClusterEntry, UserEntry } from "./kubeconfig.js";

/** In PEM. */
export interface Certificates {
  ca?: string;
  cert?: string;
  key?: string;
}

export function certificatesOf(cluster: ClusterEntry, user: UserEntry): Certificates {
  return {
    ca: pemIn(cluster, "certificate-authority"),
    cert: pemIn(user, "client-certificate"),
    key: pemIn(user, "client-key"),
  };
}

/** A kubeconfig names a file, or embeds it. */
function pemIn(entry: Record<string, unknown>, field: string): string | undefined {
  const [file, embedded] = [entry[field], entry[`${field}-data`]];
  if (embedded) return Buffer.from(String(embedded), "base64").toString();
  return file ? readFileSync(String(file), "utf8") : undefined;
}

export async function agentFor(cluster: ClusterEntry, certificates: Certificates): Promise<Agent> {
  const isTls = !cluster.server.startsWith("http:");
  const options = { ...KEEP_ALIVE, ...(isTls && tlsOptionsOf(cluster, certificates)) };
  const proxy = String(cluster["proxy-url"] ?? "");
  if (!proxy) return new (isTls ? TlsAgent : Agent)(options);
  if (proxy.startsWith("socks")) return new (await import("socks-proxy-agent")).SocksProxyAgent(proxy, options);
  const { HttpProxyAgent, HttpsProxyAgent } = await import("hpagent");
  return new (isTls ? HttpsProxyAgent : HttpProxyAgent)({ ...options, proxy });
}

function tlsOptionsOf(cluster: ClusterEntry, certificates: Certificates): object {
  return {
    // Given the certificates themselves, an agent would parse them again for each connection.
    secureContext: createSecureContext(certificates),
    ...(cluster["insecure-skip-tls-verify"] === true && { rejectUnauthorized: false }),
    ...(Boolean(cluster["tls-server-name"]) && { servername: cluster["tls-server-name"] }),
  };
}
