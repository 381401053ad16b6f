import type { ContainerSummary, Details, Labels, Mount, NetworkEndpoint, Port } from "./api.js";

/** A container as the engine's list gives it. */
export interface Container {
  id: string;
  name: string;
  image: string;
  imageId: string;
  created: number;
  state: string;
  /** The CLI's words: "Up 3 hours (healthy)". */
  status: string;
  labels: Labels;
  project?: string;
  service?: string;
  ports: Port[];
  mounts: Mount[];
  networks: Record<string, NetworkEndpoint>;
  networkMode: string;
  /** The containers that reach it by a legacy `--link`. */
  linkedFrom: string[];
  /** For a container that an update has set aside: the name that it had. */
  keptFor?: string;
  /** This server runs in it, or in its network. */
  isSelf?: boolean;
}

export function toContainer(summary: ContainerSummary): Container {
  // Legacy links add names such as /web/db.
  const name = summary.Names?.find((candidate) => candidate.lastIndexOf("/") <= 0)?.replace("/", "");
  const labels = summary.Labels ?? {};
  // A kept container that someone has started is an ordinary one again.
  const isAtRest = ["exited", "created"].includes(summary.State);
  const suffix = keptName("", summary.Id);
  return {
    id: summary.Id,
    name: name ?? shortId(summary.Id),
    image: shownImage(summary.Image),
    imageId: summary.ImageID,
    created: summary.Created * 1000,
    state: summary.State,
    status: summary.Status,
    labels,
    project: labels["com.docker.compose.project"],
    service: labels["com.docker.compose.service"],
    ports: (summary.Ports ?? []).filter((port) => port.PublicPort),
    mounts: summary.Mounts ?? [],
    networks: summary.NetworkSettings?.Networks ?? {},
    networkMode: summary.HostConfig?.NetworkMode ?? "",
    linkedFrom: (summary.Names ?? []).flatMap((alias) => /^\/(.+)\//.exec(alias)?.[1] ?? []),
    keptFor: isAtRest && name?.endsWith(suffix) ? name.slice(0, -suffix.length) : undefined,
  };
}

/** It ends in the container's own id, so no other container is mistaken for a kept one. */
export function keptName(name: string, id: string): string {
  return `${name}-replaced-${id.slice(0, 6)}`;
}

export function shortId(id: string): string {
  return id.replace("sha256:", "").slice(0, 12);
}

export function shownImage(reference: string): string {
  return reference.replace(/(?:^|(?<=@))sha256:([0-9a-f]{12})[0-9a-f]+$/, "$1");
}

export function refOf({ name }: { name: string }): string {
  return `docker:container/${name}`;
}

export function namesOf(containers: readonly Container[]): string[] {
  return containers.map(({ name }) => name);
}

/** It has been started and not stopped. */
export function isUp({ state }: Container): boolean {
  return ["running", "restarting", "paused"].includes(state);
}

export function isOneOff({ labels }: Container): boolean {
  return labels["com.docker.compose.oneoff"] === "True";
}

export function sharesNetwork({ networkMode }: Container): boolean {
  return networkMode.startsWith("container:");
}

/** The list shows no ports for a container that is down, so its details say what it would publish. */
export function publishedPorts(container: Container, details?: Details): Port[] {
  if (container.ports.length > 0) return container.ports;
  return Object.entries(details?.HostConfig.PortBindings ?? {}).flatMap(([inside, bindings]) => {
    const [port, protocol = "tcp"] = inside.split("/");
    return (bindings ?? [])
      .map(({ HostIp, HostPort }) => ({ IP: HostIp, PublicPort: Number(HostPort) }))
      .filter(({ PublicPort }) => PublicPort)
      .map((outside) => ({ ...outside, PrivatePort: Number(port), Type: protocol }));
  });
}

/** The one address that a port is bound to, unless it listens on all. */
export function boundAddress({ IP }: Port): string | undefined {
  return IP && IP !== "0.0.0.0" && IP !== "::" ? IP : undefined;
}

/** "8080→80", "53/udp", "127.0.0.1:9000". A port's IPv4 and IPv6 bindings are said once. */
export function showPorts(ports: readonly Port[]): string[] {
  const shown = ports
    .toSorted((a, b) => (a.PublicPort ?? 0) - (b.PublicPort ?? 0) || a.Type.localeCompare(b.Type))
    .map((port) => {
      const outside = [boundAddress(port), port.PublicPort].filter(Boolean).join(":");
      const inside = port.PrivatePort === port.PublicPort ? "" : `→${port.PrivatePort}`;
      return outside + inside + (port.Type === "tcp" ? "" : `/${port.Type}`);
    });
  return [...new Set(shown)];
}

/** The URLs that Traefik routes to a container, from its routers' rules. */
export function traefikUrls(labels: Labels): string[] {
  if (labels["traefik.enable"] === "false") return [];
  const urls = Object.entries(labels).flatMap(([key, rule]) => {
    const router = /^(traefik\.http\.routers\.[^.]+\.)rule$/i.exec(key)?.[1];
    if (!router) return [];
    const hasTls = Object.keys(labels).some((other) => other.startsWith(`${router}tls`) && labels[other] !== "false");
    const isPlain = !hasTls && /^(?:web|http)$/.test(labels[`${router}entrypoints`] ?? "");
    const path = /(?<!!)Path(?:Prefix)?\([`"]([^`"]+)/.exec(rule)?.[1] ?? "";
    const hosts = [...rule.matchAll(/(?<!!)Host\(([^)]*)\)/g)].flatMap(([, list]) => list?.match(/[\w.-]+/g) ?? []);
    return hosts.map((host) => `${isPlain ? "http" : "https"}://${host}${path}`);
  });
  return [...new Set(urls)];
}
