import { connectKube } from "@homelab/kube-api";
import type { ConnectContext } from "@homelab/mcp-core";
import type * as z from "zod";
import { ArgoApi } from "./api/api.js";
import { ClusterApps } from "./api/cluster.js";
import { ArgoClient } from "./client.js";
import type { settings } from "./settings.js";

/** Through Argo CD's API if it has an address, or else through its cluster. */
export async function connect(
  { url, kubeconfig, context, ...rest }: z.output<typeof settings>,
  lent: ConnectContext,
): Promise<ArgoClient> {
  if (url) return new ArgoClient(new ArgoApi({ ...rest, url }, lent), lent.closing);
  return new ArgoClient(new ClusterApps(await connectKube({ kubeconfig, context }, lent)), lent.closing);
}
