import type { RequestOptions } from "node:https";
// The package's index also loads every generated API class, which takes several times as long.
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";

/** The Authorization header of a kubeconfig's `auth-provider`, such as oidc, whose token may need refreshing. */
export async function authorizationFrom(authProvider: unknown): Promise<string | undefined> {
  const config = new KubeConfig();
  // Only the user matters here: nothing is sent to this cluster.
  config.loadFromClusterAndUser({ name: "", server: "", skipTLSVerify: false }, { name: "user", authProvider });
  const options: RequestOptions & { headers: { Authorization?: string } } = { headers: {} };
  await config.applyToHTTPSOptions(options);
  return options.headers.Authorization;
}
