import type { Application, Cluster } from "../api/schemas.js";

/** Older servers keep this beside `info`. "Unknown" means that no app uses the cluster. */
export function connectionOf(cluster: Cluster): { status?: string; message?: string } {
  return cluster.info?.connectionState ?? cluster.connectionState ?? {};
}

export function isUnreachable(cluster: Cluster): boolean {
  return connectionOf(cluster).status === "Failed";
}

export function isDeployedTo({ spec: { destination } }: Application, cluster: Cluster): boolean {
  return destination.name ? destination.name === cluster.name : destination.server === cluster.server;
}
