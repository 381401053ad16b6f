import {
  bytes,
  count,
  explain,
  isLabError,
  type Outcome,
  progress,
  sum,
  type Target,
  urlPath,
} from "@homelab/mcp-core";
import type { ImageSummary, Network, Volume } from "../api.js";
import { type DockerClient, ignoreMissing } from "../client.js";
import { type Container, isUp } from "../container.js";
import { volumeRef } from "../facets/inventory.js";
import { imageName, ownSize, tagsOf, volumeName, volumeSize } from "../objects.js";
import { order } from "./power.js";
import { targetsOf } from "./targets.js";

/** One thing to delete. Deleting them one by one, never by force, removes only what the preview named. */
export interface Removal {
  name: string;
  /** Differs if the thing is replaced by another of its name. */
  identity: unknown;
  targets: Target[];
  size?: number;
  note?: string;
  remove(): Promise<void>;
}

export function containerRemoval(client: DockerClient, container: Container, size?: number): Removal {
  return {
    name: container.name,
    identity: [container.id, isUp(container)],
    targets: targetsOf([container]),
    size,
    note: container.keptFor && `the way back for ${container.keptFor}`,
    async remove() {
      if (isUp(container)) await order(client, container.id, "stop");
      await client.send("DELETE", urlPath`/containers/${container.id}`).catch((error: unknown) => {
        // The engine itself removes a container that was run with --rm.
        if (!isLabError(error) || !error.reason?.includes("already in progress")) ignoreMissing(error);
      });
    },
  };
}

export function imageRemoval(client: DockerClient, image: ImageSummary, tags = tagsOf(image)): Removal {
  const name = tags.join(", ") || imageName(image);
  const isWhole = tags.length === tagsOf(image).length;
  return {
    name,
    identity: [image.Id, tags.toSorted()],
    targets: (tags.length > 0 ? tags : [name]).map((tag) => ({ name: tag, identity: image.Id })),
    size: isWhole ? ownSize(image) : undefined,
    note: isWhole ? undefined : "only this tag; the image has others",
    async remove() {
      for (const reference of tags.length > 0 ? tags : [image.Id])
        await client.send("DELETE", urlPath`/images/${reference}`);
    },
  };
}

export function volumeRemoval(client: DockerClient, volume: Volume): Removal {
  const project = volume.Labels?.["com.docker.compose.project"];
  return {
    name: volumeName(volume.Name),
    identity: [volume.Name, volume.CreatedAt],
    targets: [
      { name: volumeName(volume.Name), ref: volumeRef(volume.Name), identity: volume.CreatedAt },
      ...(project ? [{ name: project }] : []),
    ],
    size: volumeSize(volume),
    note: project && `of project ${project}`,
    remove: () => client.send("DELETE", urlPath`/volumes/${volume.Name}`),
  };
}

export function networkRemoval(client: DockerClient, { Id, Name }: Network): Removal {
  return {
    name: Name,
    identity: Id,
    targets: [{ name: Name, identity: Id }],
    remove: () => client.send("DELETE", urlPath`/networks/${Id}`),
  };
}

export function sizeOf(removals: readonly Removal[]): string | undefined {
  const size = sum(removals.map((removal) => removal.size));
  return size > 0 ? bytes(size) : undefined;
}

export async function removeAll(noun: string, removals: readonly Removal[]): Promise<Outcome> {
  const removed: Removal[] = [];
  const refusals: string[] = [];
  for (const removal of removals) {
    progress(`removing ${removal.name}`);
    try {
      await removal.remove();
      removed.push(removal);
    } catch (error) {
      if (removals.length === 1 || isLabError(error, "unreachable")) throw error;
      refusals.push(`${removal.name}: ${explain(error)}`);
    }
  }
  const what = removals.length === 1 ? `${noun} ${removed[0]?.name}` : count(removed.length, noun);
  const size = sizeOf(removed);
  return {
    summary: `Removed ${what}${size ? `, freeing about ${size}` : ""}.`,
    sections: [{ title: "Not removed", lines: refusals }],
    failed: refusals.length > 0,
    undo: false,
  };
}
