import { createHash } from "node:crypto";
import { HTTPException } from "hono/http-exception";
import type {
  Config,
  Details,
  EngineEvent,
  HostConfig,
  ImageSummary,
  Labels,
  Mount,
  Network,
  NetworkEndpoint,
  Stats,
  Volume,
} from "../api.js";

export interface DemoContainer extends Details {
  log: [time: number, line: string][];
  /** Cores and bytes in use. */
  load: { cpu: number; memory: number };
  /** It exits with this line soon after every start. */
  crash?: string;
  /** Replaces the stats that the load gives. */
  stats?: Stats;
}

export interface DemoImage extends ImageSummary {
  Config: Config;
}

export type Creation = Config & {
  HostConfig?: Partial<HostConfig>;
  NetworkingConfig?: { EndpointsConfig: Record<string, NetworkEndpoint> };
};

export const NEVER = "0001-01-01T00:00:00Z";
export const MIB = 1024 ** 2;

export function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function refuse(status: 400 | 404 | 409 | 500, message: string): never {
  throw new HTTPException(status, { res: Response.json({ message }, { status }) });
}

/** An engine's objects in memory. */
export class DemoEngine {
  version = { Version: "28.5.1", ApiVersion: "1.51", MinAPIVersion: "1.24" };
  containers: DemoContainer[] = [];
  images: DemoImage[] = [];
  volumes: Volume[] = [];
  networks: Network[] = [];
  buildCache: { ID: string; Size: number; InUse: boolean }[] = [];
  events: EngineEvent[] = [];
  /** What a pull would bring, by reference. */
  readonly registry = new Map<string, DemoImage>();
  private created = 0;

  container(key: string): DemoContainer {
    const found = this.containers.find(({ Id, Name }) => Id === key || Name === `/${key}`);
    return found ?? refuse(404, `No such container: ${key}`);
  }

  image(key: string): DemoImage {
    const found = this.images.find(
      ({ Id, RepoTags }) => Id === key || RepoTags?.some((tag) => tag === key || tag === `${key}:latest`),
    );
    return found ?? refuse(404, `No such image: ${key}`);
  }

  published(reference: string): DemoImage {
    return this.registry.get(reference) ?? refuse(404, `manifest for ${reference} not found: manifest unknown`);
  }

  publish(reference: string, mebibytes: number, created: number): void {
    const digest = `sha256:${hashOf(`${reference} ${mebibytes}`)}`;
    this.registry.set(reference, {
      Id: `sha256:${hashOf(digest)}`,
      RepoTags: [reference],
      RepoDigests: [`${reference.replace(/:[^/]*$/, "")}@${digest}`],
      Created: Math.floor(created / 1000),
      Size: mebibytes * MIB,
      Labels: null,
      Config: { Env: ["PATH=/usr/local/bin:/usr/bin:/bin"], Entrypoint: ["/init"] },
    });
  }

  pull(reference: string): void {
    const image = this.published(reference);
    for (const held of this.images) held.RepoTags = (held.RepoTags ?? []).filter((tag) => tag !== reference);
    this.images = [...this.images.filter(({ Id }) => Id !== image.Id), structuredClone(image)];
  }

  create(name: string, { HostConfig: host, NetworkingConfig, ...config }: Creation, time = Date.now()): DemoContainer {
    if (this.containers.some(({ Name }) => Name === `/${name}`))
      refuse(409, `The container name "/${name}" is already in use`);
    const image = this.image(config.Image ?? "");
    const hostConfig = { NetworkMode: "bridge", ...host };
    const joined = hostConfig.NetworkMode.startsWith("container:") ? {} : { [hostConfig.NetworkMode]: {} };
    const container: DemoContainer = {
      Id: hashOf(`${name} ${this.created++}`),
      Name: `/${name}`,
      Created: new Date(time).toISOString(),
      Image: image.Id,
      RestartCount: 0,
      State: { Status: "created", OOMKilled: false, ExitCode: 0, Error: "", StartedAt: NEVER, FinishedAt: NEVER },
      Config: { ...image.Config, ...config, Env: [...(config.Env ?? []), ...(image.Config.Env ?? [])] },
      HostConfig: hostConfig,
      Mounts: (hostConfig.Binds ?? []).map((bind) => this.mount(bind)),
      NetworkSettings: { Networks: { ...joined, ...NetworkingConfig?.EndpointsConfig } },
      log: [],
      load: { cpu: 0.01, memory: 64 * MIB },
    };
    this.containers.push(container);
    this.record(container, "create", {}, time);
    return container;
  }

  start(container: DemoContainer, time = Date.now()): void {
    const StartedAt = new Date(time).toISOString();
    const Health = container.Config.Healthcheck ? { Status: "healthy", FailingStreak: 0, Log: [] } : undefined;
    container.State = { ...container.State, Status: "running", ExitCode: 0, StartedAt, Health };
    container.RestartCount = 0;
    for (const [name, endpoint] of Object.entries(container.NetworkSettings.Networks ?? {})) {
      const subnet = this.networks.find(({ Name }) => Name === name)?.IPAM?.Config?.[0]?.Subnet;
      endpoint.IPAddress = subnet?.replace(/0\/\d+$/, String(this.containers.indexOf(container) + 2));
    }
    this.record(container, "start", {}, time);
    if (!container.crash) return;
    container.log.push([time, container.crash]);
    container.State = { ...container.State, Status: "restarting", ExitCode: 1, FinishedAt: StartedAt };
    container.RestartCount = 1;
    this.record(container, "die", { exitCode: "1" }, time);
  }

  stop(container: DemoContainer, time = Date.now()): void {
    container.State = { ...container.State, Status: "exited", FinishedAt: new Date(time).toISOString() };
    this.record(container, "die", { exitCode: String(container.State.ExitCode) }, time);
    this.record(container, "stop", {}, time);
  }

  /** As the engine does, this puts all of the container's labels in the event. */
  record({ Id, Name, Config }: DemoContainer, Action: string, extra: Labels = {}, time = Date.now()): void {
    const Attributes = { ...Config.Labels, ...extra, name: Name.slice(1) };
    this.events.push({ Type: "container", Action, Actor: { ID: Id, Attributes }, timeNano: time * 1e6 });
  }

  private mount(bind: string): Mount {
    const [source = "", Destination = "", mode] = bind.split(":");
    if (source.startsWith("/")) return { Type: "bind", Source: source, Destination, RW: mode !== "ro" };
    if (!this.volumes.some(({ Name }) => Name === source))
      this.volumes.push({ Name: source, Driver: "local", Labels: null });
    return {
      Type: "volume",
      Name: source,
      Source: `/var/lib/docker/volumes/${source}/_data`,
      Destination,
      RW: mode !== "ro",
    };
  }
}
