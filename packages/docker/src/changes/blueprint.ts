import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Config, Details, HostConfig, NetworkEndpoint } from "../api.js";
import { shortId } from "../container.js";

export interface Blueprint {
  body: Config & { HostConfig: HostConfig; NetworkingConfig: { EndpointsConfig: Record<string, NetworkEndpoint> } };
  /** Before API 1.44 a container is created in one network, and joins the others afterwards. */
  otherNetworks: [name: string, endpoint: NetworkEndpoint][];
}

export interface Successor {
  image: string;
  imageId: string;
  /** The configuration of the image that the old container was made from. */
  oldDefaults: Config;
  networkMode?: string;
}

const COMPOSE_IMAGE_LABEL = "com.docker.compose.image";

/**
 * How to create a container like this one from another image. Fields that we do not know pass through.
 * It must have stopped, because a running container's endpoints show addresses that it only happens to have.
 */
export function blueprintOf(old: Details, { image, imageId, oldDefaults, networkMode }: Successor): Blueprint {
  const hostConfig = {
    ...old.HostConfig,
    NetworkMode: networkMode ?? old.HostConfig.NetworkMode,
    Mounts: mountsOf(old),
  };
  const config = { ...chosenByUser(old, oldDefaults), Image: image };
  // Compose recreates a container whose label names another image than its own.
  if (config.Labels?.[COMPOSE_IMAGE_LABEL]) config.Labels[COMPOSE_IMAGE_LABEL] = imageId;

  const isGuest = hostConfig.NetworkMode.startsWith("container:");
  if (isGuest || hostConfig.UTSMode === "host" || config.Hostname === shortId(old.Id)) delete config.Hostname;
  if (isGuest) delete config.ExposedPorts;

  const primary = hostConfig.NetworkMode === "default" ? "bridge" : hostConfig.NetworkMode;
  const networks = Object.entries(isGuest ? {} : (old.NetworkSettings.Networks ?? {}))
    .map(([name, endpoint]): [string, NetworkEndpoint] => [name, wantedOf(endpoint, old.Id)])
    .sort(([a], [b]) => Number(b === primary) - Number(a === primary));
  const [first] = networks;
  // The mode can be a network's id, or a network that the container has since left.
  if (first && first[0] !== primary) hostConfig.NetworkMode = first[0];
  const EndpointsConfig = Object.fromEntries(networks.slice(0, 1));
  return {
    body: { ...config, HostConfig: hostConfig, NetworkingConfig: { EndpointsConfig } },
    otherNetworks: networks.slice(1),
  };
}

/** The engine merges the image's defaults into a container. Left in, they would override the new image's. */
function chosenByUser({ Config: config, HostConfig: host }: Details, defaults: Config): Config {
  const own = <Key extends keyof Config>(key: Key): Config[Key] =>
    isDeepStrictEqual(config[key] ?? undefined, defaults[key] ?? undefined) ? undefined : config[key];
  const hasOwnEntrypoint = !isDeepStrictEqual(config.Entrypoint ?? [], defaults.Entrypoint ?? []);
  const published = Object.keys(host.PortBindings ?? {}).map((port) => [port, {}]);
  return {
    ...config,
    User: own("User"),
    WorkingDir: own("WorkingDir"),
    StopSignal: own("StopSignal"),
    // [""] is how the API says "no entrypoint"; an entrypoint of one's own also voids the image's command.
    Entrypoint: hasOwnEntrypoint ? (config.Entrypoint?.length ? config.Entrypoint : [""]) : undefined,
    Cmd: hasOwnEntrypoint ? config.Cmd : own("Cmd"),
    Env: config.Env?.filter((entry) => !defaults.Env?.includes(entry)),
    Labels: without(config.Labels, defaults.Labels),
    Volumes: without(config.Volumes, defaults.Volumes),
    Healthcheck: own("Healthcheck") && without(config.Healthcheck, defaults.Healthcheck),
    ExposedPorts: { ...without(config.ExposedPorts, defaults.ExposedPorts), ...Object.fromEntries(published) },
  };
}

function without<T extends object>(values: T | null | undefined, defaults: T | null | undefined): T {
  const entries = Object.entries(values ?? {});
  return Object.fromEntries(
    entries.filter(([key, value]) => !isDeepStrictEqual(value, defaults?.[key as keyof T])),
  ) as T;
}

/** Every anonymous volume is mounted by its name, since the engine would otherwise make an empty one. */
function mountsOf({ HostConfig: host, Mounts: mounts }: Details): HostConfig["Mounts"] {
  const volumes = (mounts ?? []).filter(({ Type }) => Type === "volume");
  const isAt = (target: string, destination: string): boolean =>
    posix.resolve("/", target) === posix.resolve("/", destination);
  const declared = (host.Mounts ?? []).map((mount) => {
    if (mount.Type !== "volume" || mount.Source) return mount;
    return { ...mount, Source: volumes.find(({ Destination }) => isAt(mount.Target, Destination))?.Name };
  });
  const taken = [
    ...declared.map(({ Target }) => Target),
    ...(host.Binds ?? []).flatMap((bind) => bind.split(":")[1] ?? []),
  ];
  const implied = volumes
    .filter(({ Destination }) => !taken.some((target) => isAt(target, Destination)))
    .map(({ Name, Destination, RW }) => ({ Type: "volume", Source: Name, Target: Destination, ReadOnly: !RW }));
  return [...declared, ...implied];
}

function wantedOf(endpoint: NetworkEndpoint, oldId: string): NetworkEndpoint {
  const { IPAMConfig, Links, DriverOpts, GwPriority, MacAddress, Aliases } = endpoint;
  return {
    IPAMConfig,
    Links,
    DriverOpts,
    GwPriority,
    MacAddress,
    Aliases: Aliases?.filter((alias) => alias !== shortId(oldId)),
  };
}
