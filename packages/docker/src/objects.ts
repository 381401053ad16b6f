import type { ImageSummary, Network, Volume } from "./api.js";
import { type Container, shortId } from "./container.js";

export function tagsOf({ RepoTags }: ImageSummary): string[] {
  return (RepoTags ?? []).filter((tag) => tag !== "<none>:<none>");
}

/** An image that has lost its tag still knows the repository that it was pulled from. */
export function imageName(image: ImageSummary): string {
  const repository = image.RepoDigests?.[0]?.split("@")[0]?.replace("<none>", "");
  return tagsOf(image).join(", ") || `${shortId(image.Id)} (untagged${repository ? ` ${repository}` : ""})`;
}

/** What removing the image would free at least. */
export function ownSize({ Size, SharedSize = 0 }: ImageSummary): number {
  return Size - Math.max(0, SharedSize);
}

export function isAnonymous(volumeName: string): boolean {
  return /^[0-9a-f]{64}$/.test(volumeName);
}

export function volumeName(name: string): string {
  return isAnonymous(name) ? shortId(name) : name;
}

/** The engine measures only local volumes. */
export function volumeSize({ UsageData }: Volume): number | undefined {
  return UsageData && UsageData.Size >= 0 ? UsageData.Size : undefined;
}

export function volumesOf({ mounts }: Container): string[] {
  return mounts.flatMap(({ Type, Name }) => (Type === "volume" && Name ? Name : [])).sort();
}

export function isBuiltIn({ Name, Scope, ConfigOnly }: Network): boolean {
  return (
    ["bridge", "host", "none", "podman", "docker_gwbridge"].includes(Name) || Scope === "swarm" || Boolean(ConfigOnly)
  );
}
