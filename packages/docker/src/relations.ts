import { groupBy } from "@homelab/mcp-core";
import type { Network, Volume } from "./api.js";
import { type Container, isOneOff, sharesNetwork, shortId } from "./container.js";
import { volumesOf } from "./objects.js";

/** Builds an index once for each list, so that asking about every container in it takes linear time. */
function perList<Index>(build: (all: readonly Container[]) => Index): (all: readonly Container[]) => Index {
  const indexes = new WeakMap<readonly Container[], Index>();
  return (all) => {
    const index = indexes.get(all) ?? build(all);
    indexes.set(all, index);
    return index;
  };
}

const byNameOrId = perList(
  (all) => new Map([...all.map((each) => [each.id, each] as const), ...all.map((each) => [each.name, each] as const)]),
);
const byNetworkOwner = perList((all) =>
  groupBy(
    all.filter(({ keptFor }) => !keptFor),
    (container) => networkOwner(container, all),
  ),
);
const byService = perList((all) =>
  groupBy(
    all.filter((container) => !container.keptFor && !isOneOff(container)),
    ({ project, service }) => `${project} ${service}`,
  ),
);

/** The container whose network this one lives in, as a download client lives in a VPN's. */
export function networkOwner(container: Container, all: readonly Container[]): Container | undefined {
  if (!sharesNetwork(container)) return undefined;
  const key = container.networkMode.slice("container:".length);
  return byNameOrId(all).get(key) ?? all.find(({ id }) => id.startsWith(key));
}

export function networkGuests(owner: Container, all: readonly Container[]): readonly Container[] {
  return byNetworkOwner(all).get(owner) ?? [];
}

/** Compose records `depends_on` as "db:service_healthy:false,cache:service_started:false". */
export function composeDependencies(
  { labels, project }: Container,
  all: readonly Container[],
): { container: Container; isJob: boolean }[] {
  const entries = labels["com.docker.compose.depends_on"]?.split(",") ?? [];
  return entries.flatMap((entry) => {
    const [service, condition] = entry.split(":");
    const providers = byService(all).get(`${project} ${service}`) ?? [];
    return providers.map((container) => ({ container, isJob: condition === "service_completed_successfully" }));
  });
}

function byUse(keysOf: (container: Container) => string[]): (all: readonly Container[], key: string) => Container[] {
  const indexOf = perList((all) => {
    const uses = all.flatMap((container) => [...new Set(keysOf(container))].map((key) => ({ key, container })));
    return groupBy(uses, ({ key }) => key);
  });
  return (all, key) => (indexOf(all).get(key) ?? []).map(({ container }) => container);
}

const byImage = byUse(({ imageId }) => [shortId(imageId)]);
const byVolume = byUse(volumesOf);
const byNetwork = byUse(({ networks, networkMode }) => [...Object.keys(networks), networkMode]);

/** Stopped containers count as users: they need the object to start again. */
export const usersOf = {
  image: ({ Id }: { Id: string }, all: readonly Container[]): Container[] => byImage(all, shortId(Id)),
  volume: ({ Name }: Volume, all: readonly Container[]): Container[] => byVolume(all, Name),
  network: ({ Name, Id }: Network, all: readonly Container[]): Container[] => [
    ...new Set([...byNetwork(all, Name), ...byNetwork(all, Id)]),
  ],
};
