import type { Agent } from "node:http";
import type { ConnectContext, Http } from "@homelab/mcp-core";
import type { KubeSettings } from "./discover.js";

export interface KubeConnection {
  http: Http;
  /** The context's name. */
  context: string;
  /** The context's namespace, or "default". */
  namespace: string;
  /** The headers and agent that `http` uses, for a request that it cannot make, such as a WebSocket. */
  prepare(): Promise<{ headers: Record<string, string>; agent: Agent }>;
}

/** The API server of a kubeconfig context. It makes no request, and runs no credential plugin, before the first call. */
export async function connectKube(settings: KubeSettings, lent: ConnectContext): Promise<KubeConnection> {
  const [{ chooseContext }, { credentialsOf }] = await Promise.all([
    import("./kubeconfig.js"),
    import("./credentials.js"),
  ]);
  const chosen = chooseContext(settings, lent.env);
  if (!chosen.cluster.server.includes("://")) chosen.cluster.server = `https://${chosen.cluster.server}`;
  const credentials = credentialsOf(chosen, lent);
  const http = lent.http({
    url: chosen.cluster.server,
    name: `Kubernetes (context ${chosen.name})`,
    prepare: credentials.current,
    reasonIn(body) {
      if (/"code": ?401\b/.test(body)) credentials.forget();
      return undefined;
    },
  });
  return { http, context: chosen.name, namespace: chosen.namespace, prepare: credentials.current };
}
