import { bytes, count, LabError, some, sum } from "@homelab/mcp-core";
import * as z from "zod";
import type { Labels } from "../api.js";
import {
  containerRemoval,
  imageRemoval,
  networkRemoval,
  type Removal,
  removeAll,
  sizeOf,
  volumeRemoval,
} from "../changes/removal.js";
import { changeTool, type DockerClient } from "../client.js";
import { type Container, isUp } from "../container.js";
import { isAnonymous, isBuiltIn, tagsOf } from "../objects.js";
import { networkGuests, usersOf } from "../relations.js";

interface Choice {
  client: DockerClient;
  containers: Container[];
  all: boolean;
  matches(labels: Labels | null): boolean;
}

const UNUSED = {
  async containers({ client, containers, matches }: Choice): Promise<Removal[]> {
    const sizes = new Map((await client.diskUsage("container")).Containers?.map(({ Id, SizeRw }) => [Id, SizeRw]));
    return containers
      .filter(
        (container) =>
          !isUp(container) && matches(container.labels) && !networkGuests(container, containers).some(isUp),
      )
      .map((container) => containerRemoval(client, container, sizes.get(container.id)));
  },
  async images({ client, containers, all, matches }: Choice): Promise<Removal[]> {
    return ((await client.diskUsage("image")).Images ?? [])
      .filter((image) => (all || tagsOf(image).length === 0) && matches(image.Labels))
      .filter((image) => usersOf.image(image, containers).length === 0)
      .map((image) => imageRemoval(client, image));
  },
  async volumes({ client, containers, all, matches }: Choice): Promise<Removal[]> {
    return ((await client.diskUsage("volume")).Volumes ?? [])
      .filter((volume) => (all || isAnonymous(volume.Name)) && matches(volume.Labels))
      .filter((volume) => usersOf.volume(volume, containers).length === 0)
      .map((volume) => volumeRemoval(client, volume));
  },
  async networks({ client, containers, matches }: Choice): Promise<Removal[]> {
    return (await client.networks())
      .filter((network) => !isBuiltIn(network) && matches(network.Labels))
      .filter((network) => usersOf.network(network, containers).length === 0)
      .map((network) => networkRemoval(client, network));
  },
  async "build-cache"({ client }: Choice): Promise<Removal[]> {
    const records = ((await client.diskUsage("build-cache")).BuildCache ?? []).filter(({ InUse }) => !InUse);
    if (records.length === 0) return [];
    const removal = {
      name: count(records.length, "record"),
      identity: records.map(({ ID }) => ID).sort(),
      targets: [{ name: "build-cache" }],
      size: sum(records.map(({ Size, Shared }) => (Shared ? 0 : Size))),
      remove: () => client.send("POST", "/build/prune", { query: { all: true } }),
    };
    return [removal];
  },
};

const NARROW_KINDS: Record<string, string> = { images: "untagged", volumes: "anonymous" };

export const prune = changeTool({
  name: "docker_prune",
  description: "Remove what no container uses; the preview lists what would go and the space gained.",
  keywords: "clean cleanup free reclaim disk space dangling garbage",
  timeout: 120,
  input: {
    kind: z.enum(["images", "containers", "volumes", "networks", "build-cache"]).default("images"),
    all: z.boolean().default(false).describe("Also tagged images, or named volumes"),
    label: z.string().optional().describe("Only those with this label: key or key=value"),
  },
  async plan({ kind, all, label }, { client }) {
    if (label && kind === "build-cache")
      throw new LabError("input", "Build cache has no labels", { fix: "Leave label out." });
    const matches = (labels: Labels | null): boolean =>
      !label || Object.entries(labels ?? {}).some(([key, value]) => label === key || label === `${key}=${value}`);
    const removals = await UNUSED[kind]({ client, containers: await client.containers(), all, matches });
    removals.sort((a, b) => a.name.localeCompare(b.name));

    const narrowed = all ? undefined : NARROW_KINDS[kind];
    const noun = [kind === "containers" ? "stopped" : "unused", narrowed, kind.replace(/s$/, "")]
      .filter(Boolean)
      .join(" ");
    const labelled = label ? ` labelled ${label}` : "";
    if (removals.length === 0)
      return { nothingToDo: `no ${noun}${labelled}.${narrowed ? " all=true looks at the others too." : ""}` };
    const size = sizeOf(removals);
    const amount = kind === "build-cache" ? noun : count(removals.length, noun);
    const names = some(
      removals.map(({ name }) => name),
      3,
    );
    return {
      summary: `Remove ${amount}${labelled}${size ? `, freeing about ${size}` : ""}: ${names}`,
      risk: kind === "volumes" ? "irreversible" : "disruptive",
      targets: removals.flatMap(({ targets }) => targets),
      warnings:
        kind === "volumes" ? ["The data in them is deleted. A project that is down leaves its volumes unused."] : [],
      preview: [
        {
          rows: removals.map(({ name, size: own, note }) => ({
            [kind]: name,
            size: own ? bytes(own) : undefined,
            note,
          })),
        },
      ],
      fingerprint: removals.map(({ identity }) => identity),
      subject: { kind, removals },
      check: "docker_disk_usage",
    };
  },
  apply: ({ kind, removals }: { kind: string; removals: Removal[] }) => removeAll(kind.replace(/s$/, ""), removals),
});
