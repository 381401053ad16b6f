import { callOf, findOne, LabError, type Risk, some } from "@homelab/mcp-core";
import * as z from "zod";
import {
  containerRemoval,
  imageRemoval,
  networkRemoval,
  type Removal,
  removeAll,
  volumeRemoval,
} from "../changes/removal.js";
import { changeTool, type DockerClient } from "../client.js";
import { type Container, isUp, namesOf, shortId } from "../container.js";
import { findContainer } from "../find.js";
import { isBuiltIn, tagsOf, volumeName, volumesOf } from "../objects.js";
import { networkGuests, usersOf } from "../relations.js";

type Finder = (
  name: string,
  all: Container[],
  client: DockerClient,
) => Promise<{ removal: Removal; risk: Risk; warnings?: string[] }>;

const FINDERS: Record<"container" | "image" | "volume" | "network", Finder> = {
  async container(name, all, client) {
    const container = findContainer(name, all);
    const { AutoRemove } = (await client.inspect(container.id)).HostConfig;
    const volumes = some(volumesOf(container).map(volumeName));
    const losesVolumes = Boolean(AutoRemove && volumes && isUp(container));
    const warnings = [
      `${isUp(container) ? "It is running, and is stopped first. " : ""}Its settings, logs and files outside volumes are lost.`,
      ...(volumes
        ? [
            losesVolumes
              ? "It was run with --rm, so its anonymous volumes are deleted."
              : `Its volumes stay: ${volumes}.`,
          ]
        : []),
      ...networkGuests(container, all).map(
        (guest) => `${guest.name} shares its network, and will have to be recreated.`,
      ),
    ];
    return {
      removal: containerRemoval(client, container),
      risk: losesVolumes ? "irreversible" : "disruptive",
      warnings,
    };
  },
  async image(name, all, client) {
    const images = await client.images();
    const image = findOne(name, images, {
      what: "image",
      names: (candidate) => [
        ...tagsOf(candidate).flatMap((tag) => [tag, tag.replace(/:latest$/, "")]),
        shortId(candidate.Id),
      ],
    });
    const named = tagsOf(image).filter((tag) => tag === name || tag === `${name}:latest`);
    const tags = named.length > 0 ? named : tagsOf(image);
    if (tags.length === tagsOf(image).length) refuseIfUsed(name, usersOf.image(image, all));
    const warnings = image.RepoDigests?.length ? [] : ["It came from no registry, so it cannot be pulled again."];
    return { removal: imageRemoval(client, image, tags), risk: "disruptive", warnings };
  },
  async volume(name, all, client) {
    const volume = findOne(name, await client.volumes(), {
      what: "volume",
      names: ({ Name }) => [volumeName(Name), Name],
    });
    refuseIfUsed(name, usersOf.volume(volume, all));
    return { removal: volumeRemoval(client, volume), risk: "irreversible", warnings: ["The data in it is deleted."] };
  },
  async network(name, all, client) {
    const network = findOne(name, await client.networks(), { what: "network", names: ({ Name }) => [Name] });
    if (isBuiltIn(network)) throw new LabError("refused", `${network.Name} belongs to the engine, and is not removed.`);
    refuseIfUsed(name, usersOf.network(network, all));
    return { removal: networkRemoval(client, network), risk: "disruptive" };
  },
};

export const remove = changeTool({
  name: "docker_remove",
  description: "Remove one container, keeping its volumes, or one unused image, volume or network.",
  keywords: "rm rmi delete destroy",
  input: { name: z.string(), kind: z.enum(["container", "image", "volume", "network"]).default("container") },
  async plan({ name, kind }, { client }) {
    const { removal, risk, warnings } = await FINDERS[kind](name, await client.containers(), client);
    return {
      summary: `Remove ${kind} ${removal.name}${removal.note ? ` (${removal.note})` : ""}`,
      risk,
      warnings,
      targets: removal.targets,
      fingerprint: removal.identity,
      subject: { kind, removal },
      check: kind === "container" ? "docker_list_containers" : callOf("docker_list", { kind: `${kind}s` }),
    };
  },
  apply: ({ kind, removal }) => removeAll(kind, [removal]),
});

function refuseIfUsed(name: string, users: Container[]): void {
  if (users.length === 0) return;
  throw new LabError("refused", `${name} is used by ${some(namesOf(users))}`, {
    fix: "Remove those containers first.",
  });
}
