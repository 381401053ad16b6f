import { callOf, type Entity, type Link, type NamedAddress } from "@homelab/mcp-core";
import type { Details, NetworkEndpoint } from "../api.js";
import type { DockerClient } from "../client.js";
import { boundAddress, type Container, publishedPorts, refOf, traefikUrls } from "../container.js";
import type { Moment } from "../diagnosis/memory.js";
import { isAnonymous, volumeName, volumesOf } from "../objects.js";
import { composeDependencies, networkOwner } from "../relations.js";

const ENGINE = "docker:engine";
const MOST_INSPECTED = 100;

export function volumeRef(name: string): string {
  return `docker:volume/${name}`;
}

export async function inventory(client: DockerClient): Promise<Entity[]> {
  const [listed, machine, lans] = await Promise.all([client.containers(), client.machine(), lanNames(client)]);
  const all = listed.filter(({ keptFor }) => !keptFor);
  const hostNames = [machine.Name, client.remoteName].filter((name) => name !== undefined);
  const hosts = client.address ? [...hostNames, client.address] : hostNames;
  const detailsById = await inspectSilent(client, client.memory.momentOf(listed), all);

  const containers = all.map((container): Entity => {
    const details = detailsById.get(container.id);
    const onLan = lanEndpoints(container, lans);
    return {
      ref: refOf(container),
      kind: "container",
      name: container.name,
      namespace: container.project,
      state: container.status.includes("(unhealthy)") ? "unhealthy" : container.state,
      isDown: container.state !== "running",
      identity: {
        endpoint: endpointsOf(container, hosts, details),
        url: traefikUrls(container.labels),
        ip: onLan.map(addressOf),
        mac: onLan.map(({ MacAddress }) => MacAddress || undefined),
      },
      privateIps: Object.values(container.networks)
        .filter((endpoint) => !onLan.includes(endpoint))
        .flatMap(({ IPAddress }) => IPAddress || []),
      needs: needsOf(container, all),
      next: callOf("docker_inspect", { name: container.name }),
    };
  });
  const volumes = [...new Set(all.flatMap(volumesOf))].map((name): Entity => ({
    ref: volumeRef(name),
    kind: "volume",
    name: volumeName(name),
    holdsData: !isAnonymous(name),
    needs: [{ relation: "stored on", to: { ref: ENGINE } }],
    next: "docker_list kind=volumes",
  }));
  const engine: Entity = {
    ref: ENGINE,
    kind: "Docker engine",
    name: machine.Name,
    state: "running",
    layer: "platform",
    identity: { host: hostNames, ip: client.address },
    next: "docker_list_containers",
  };
  return [engine, ...containers, ...volumes];
}

export async function addresses(client: DockerClient): Promise<NamedAddress[]> {
  const [all, machine, lans] = await Promise.all([client.containers(), client.machine(), lanNames(client)]);
  const hosts = client.address ? [client.address] : [];
  const named = all.flatMap((container) =>
    [
      ...endpointsOf(container, hosts),
      ...lanEndpoints(container, lans).flatMap(({ IPAddress }) => IPAddress || []),
    ].map((address) => ({ address, name: container.name })),
  );
  return [...hosts.map((address) => ({ address, name: machine.Name })), ...named];
}

/** The list has no ports for a container that is down or on the host's network. */
async function inspectSilent(
  client: DockerClient,
  moment: Moment,
  all: Container[],
): Promise<Map<string | undefined, Details | undefined>> {
  const silent = all.filter(({ state, networkMode }) => state !== "running" || networkMode === "host");
  const newest = silent.sort((a, b) => b.created - a.created).slice(0, MOST_INSPECTED);
  const inspected = await Promise.all(newest.map(({ id }) => client.inspectAt(moment, id)));
  return new Map(inspected.map((details) => [details?.Id, details]));
}

function endpointsOf(container: Container, hosts: string[], details?: Details): string[] {
  const published = publishedPorts(container, details).flatMap((port) => {
    const bound = boundAddress(port);
    // A loopback address means something else on every machine.
    const isLoopback = bound?.startsWith("127.") || bound === "::1";
    const own = bound && !isLoopback ? [bound.includes(":") ? `[${bound}]` : bound] : [];
    return [...hosts, ...own].map((host) => `${host}:${port.PublicPort}`);
  });
  const exposed = container.networkMode === "host" ? Object.keys(details?.Config.ExposedPorts ?? {}) : [];
  const direct = exposed.flatMap((port) => hosts.map((host) => `${host}:${Number.parseInt(port)}`));
  return [...new Set([...published, ...direct])];
}

/** Only macvlan and ipvlan put a container's own address on the LAN. */
async function lanNames(client: DockerClient): Promise<Set<string>> {
  const lans = (await client.networks()).filter(({ Driver }) => Driver === "macvlan" || Driver === "ipvlan");
  return new Set(lans.map(({ Name }) => Name));
}

function lanEndpoints({ networks }: Container, lans: Set<string>): NetworkEndpoint[] {
  return Object.entries(networks).flatMap(([name, endpoint]) => (lans.has(name) ? endpoint : []));
}

function addressOf({ IPAddress, IPAMConfig }: NetworkEndpoint): string | undefined {
  return IPAddress || IPAMConfig?.IPv4Address;
}

function needsOf(container: Container, all: Container[]): Link[] {
  // A job that has finished is down, and nothing suffers from that.
  const services = composeDependencies(container, all).flatMap((dependency) =>
    dependency.isJob ? [] : dependency.container,
  );
  const used = new Set([networkOwner(container, all) ?? [], services].flat());
  return [
    { relation: "runs on", to: { ref: ENGINE } },
    ...[...used].map((other): Link => ({ relation: "uses", to: { ref: refOf(other) } })),
    ...volumesOf(container).map((name): Link => ({ relation: "uses", to: { ref: volumeRef(name) } })),
  ];
}
