import type { NamedAddress } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import type { Node, Service } from "../model/types.js";

/** Nodes and load balancers. Pod and cluster addresses are left out, since they repeat between clusters. */
export async function addresses(client: Cluster): Promise<NamedAddress[]> {
  const [nodes = [], services = []] = await Promise.all([
    client.listIfAllowed("Node"),
    client.listIfAllowed("Service"),
  ]);
  const ofNodes = nodes.flatMap((node) => nodeIps(node).map((address) => ({ address, name: node.metadata.name })));
  const ofServices = services.flatMap((service) =>
    [...endpointsOf(service), ...ownIps(service, nodes)].map((address) => ({ address, name: service.metadata.name })),
  );
  return [...ofNodes, ...ofServices];
}

export function nodeIps({ status }: Node): string[] {
  return (status?.addresses ?? []).filter(({ type }) => type.endsWith("IP")).map(({ address }) => address);
}

function externalIps({ spec, status }: Service): string[] {
  return [...(status?.loadBalancer?.ingress ?? []).flatMap(({ ip }) => ip ?? []), ...(spec?.externalIPs ?? [])];
}

/** k3s publishes a LoadBalancer on the nodes' own addresses, and those still mean the nodes. */
export function ownIps(service: Service, nodes: readonly Node[]): string[] {
  return externalIps(service).filter((ip) => !nodes.some((node) => nodeIps(node).includes(ip)));
}

export function endpointsOf(service: Service): string[] {
  const hosts = externalIps(service).map((ip) => (ip.includes(":") ? `[${ip}]` : ip));
  return hosts.flatMap((host) => (service.spec?.ports ?? []).map(({ port }) => `${host}:${port}`));
}
