import { X509Certificate } from "node:crypto";
import type { Cluster } from "../client.js";
import type { KubeletSummary } from "../model/types.js";
import type { TlsSecrets } from "../rules/certificates.js";
import { claimsOf } from "../rules/claims.js";
import { isNodeReady } from "../rules/nodes.js";
import { MINUTE, named, type Observed, SECOND } from "../rules/observed.js";
import { unmanagedTlsSecrets } from "../rules/routes.js";
import { Memory } from "./memory.js";
import { type Gap, timeFor } from "./observe.js";

type TlsSecret = NonNullable<ReturnType<TlsSecrets["get"]>>;

const PATIENCE = 1500;
const MOST_READS = 50;

// Kubelets measure volumes once a minute.
const summaries = new Memory<KubeletSummary>(MINUTE);
const tlsSecrets = new Memory<TlsSecret>(15 * SECOND);

/** The summaries of the nodes on which a claim is mounted. */
export async function volumeUsage(
  client: Cluster,
  observed: Observed,
): Promise<{ found: Map<string, KubeletSummary>; gaps: Gap[] }> {
  const users = observed.pods.filter((pod) => pod.status?.phase === "Running" && claimsOf(observed, pod).length > 0);
  const nodes = [...new Set(users.map(({ spec }) => spec?.nodeName ?? ""))].filter((name) => {
    const node = named(observed.nodes, name);
    return !node || isNodeReady(node);
  });
  return readEach(client, summaries, "volume usage", nodes, (node) => client.kubeletSummary(node));
}

export function servedSecrets(client: Cluster, observed: Observed): Promise<{ found: TlsSecrets; gaps: Gap[] }> {
  return readEach(client, tlsSecrets, "TLS Secrets", unmanagedTlsSecrets(observed), async (path) => {
    const [namespace, name = ""] = path.split("/");
    const secret = await client.get("Secret", name, namespace);
    return { exists: secret !== undefined, notAfter: expiryOf(secret?.data?.["tls.crt"]) };
  });
}

function expiryOf(encoded = ""): number | undefined {
  try {
    return Date.parse(new X509Certificate(Buffer.from(encoded, "base64")).validTo);
  } catch {
    // Some controllers keep a placeholder here until they have a certificate.
    return undefined;
  }
}

async function readEach<T>(
  client: Cluster,
  memory: Memory<T>,
  what: string,
  keys: string[],
  load: (key: string) => Promise<T>,
): Promise<{ found: Map<string, T>; gaps: Gap[] }> {
  const found = new Map<string, T>();
  const gaps: Gap[] = keys.length > MOST_READS ? [{ what, error: `only the first ${MOST_READS} were read` }] : [];
  await Promise.all(
    keys.slice(0, MOST_READS).map((key) =>
      memory
        .recall(client, key, timeFor(PATIENCE), () => load(key))
        .then(
          (value) => found.set(key, value),
          (error: unknown) => gaps.push({ what, error }),
        ),
    ),
  );
  return { found, gaps };
}
