import { isIP } from "node:net";
import { callOf, type Entity, type Identity, isLoopback, type Link, type ToolContext } from "@homelab/mcp-core";
import type { PangolinClient } from "../client.js";
import { addressOf, backendsOf, endpointOf, refOf, siteRefOf, verdictOf } from "../resources.js";
import type { Backend, Resource, Site } from "../schemas.js";

export async function inventory({ client }: ToolContext<PangolinClient>): Promise<Entity[]> {
  const [resources, sites] = await Promise.all([client.resources(), client.sites()]);
  return [...resources.map((resource) => resourceEntity(resource, sites)), ...sites.map(siteEntity)];
}

function resourceEntity(resource: Resource, sites: Site[]): Entity {
  const { state } = verdictOf(resource, sites);
  const backends = backendsOf(resource);
  // With targets on two sites, it depends on neither.
  const tunnels = sites.filter(
    ({ name }) => backends.length > 0 && backends.every(({ siteName }) => siteName === name),
  );
  return {
    ref: refOf(resource),
    kind: "Pangolin resource",
    name: resource.fullDomain ?? resource.name,
    state,
    isDown: state === "down" || state === "disabled",
    identity: { url: resource.fullDomain ?? undefined },
    needs: [
      ...backends.map((backend): Link => ({ relation: "routes to", to: identityOf(backend) })),
      ...tunnels.map((site): Link => ({ relation: "uses", to: { ref: siteRefOf(site) } })),
    ],
    next: callOf("pangolin_describe", { name: addressOf(resource) }),
  };
}

function siteEntity(site: Site): Entity {
  const state = site.online ? "online" : "offline";
  return {
    ref: siteRefOf(site),
    kind: "Pangolin site",
    name: site.name,
    state: site.online == null ? site.type : state,
    isDown: site.online === false,
    next: "pangolin_sites",
  };
}

/** What a target's address means from where its tunnel ends, which may be inside a cluster or a Docker network. */
export function identityOf(backend: Pick<Backend, "ip" | "port">): Identity {
  const { ip: host } = backend;
  if (isLoopback(host)) return {};
  const machine = { endpoint: endpointOf(backend), host };
  if (isIP(host)) return machine;
  const [name, namespace, suffix] = host.split(".");
  if (!namespace) return { ref: `docker:container/${name}`, ...machine };
  const ref = `k8s:Service/${namespace}/${name}`;
  if (suffix === "svc") return { ref };
  return suffix ? machine : { ref, ...machine };
}
