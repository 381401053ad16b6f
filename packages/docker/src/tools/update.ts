import { callOf, explain, isLabError, LabError, quote, some } from "@homelab/mcp-core";
import * as z from "zod";
import type { Config } from "../api.js";
import { pull, remoteDigest, withTag } from "../changes/registry.js";
import { fingerprintOf, inspectReplaced, type Replaced, Swap } from "../changes/swap.js";
import { targetsOf } from "../changes/targets.js";
import { changeTool, type DockerClient, ignoreMissing } from "../client.js";
import { namesOf, shortId, shownImage } from "../container.js";
import { containerName, findContainer } from "../find.js";
import { volumeName, volumesOf } from "../objects.js";

const IMAGE_ID = /^(?:sha256:)?[0-9a-f]{12,64}$/;

interface Updating {
  replaced: Replaced;
  wanted: string;
  usesLocal: boolean;
  oldDefaults: Config;
}

export const update = changeTool({
  name: "docker_update",
  description: "Pull a container's image and recreate it with the same settings and volumes, keeping the old one.",
  keywords: "upgrade newer latest version tag watchtower redeploy",
  applyTimeout: 3600,
  input: {
    name: containerName,
    image: z
      .string()
      .regex(/^\w[\w.:/@-]*$/, "is not an image reference")
      .optional()
      .describe("Another image or tag, in full. Default: its own"),
  },
  async plan({ name, image }, { client }) {
    const all = await client.containers();
    const replaced = await inspectReplaced(client, findContainer(name, all), all);
    const { main, guests } = replaced;
    const own = main.details.Config.Image ?? "";
    const wanted = image ?? own;
    if (IMAGE_ID.test(wanted) && !image) {
      throw new LabError("input", `${main.name} was created from an image id, so it has no tag to pull`, {
        fix: "Give image.",
      });
    }
    const [running, local, remote] = await Promise.all([
      client.image(main.details.Image),
      client.image(wanted).catch(ignoreMissing),
      askRegistry(client, wanted),
    ]);
    if (wanted === own && running.RepoDigests?.some((entry) => entry.endsWith(`@${remote.digest}`))) {
      return { nothingToDo: `${main.name} already runs the newest ${shownImage(wanted)}.` };
    }
    // An image that was built or loaded on the engine is in no registry.
    const usesLocal = remote.failure !== undefined && local !== undefined && local.Id !== running.Id;
    const source = usesLocal ? "the copy on the engine is used" : "the pull may fail, which changes nothing";
    return {
      summary: `Update ${main.name} to ${wanted === own ? "the newest " : ""}${shownImage(wanted)}`,
      risk: "disruptive",
      targets: targetsOf([main, ...guests]),
      warnings: [
        ...(remote.failure ? [`The registry did not confirm the image (${quote(remote.failure)}), so ${source}.`] : []),
        "A new version may migrate its data, and going back does not undo that.",
        ...main.linkedFrom.map((other) => `${other} has a --link to the old container, and will have to be recreated.`),
        ...composeWarnings(replaced, wanted === own),
      ],
      preview: [
        {
          facts: {
            image: `${shownImage(own)} (${shortId(running.Id)}) → ${shownImage(wanted)}${remote.digest ? ` (digest ${shortId(remote.digest)})` : ""}`,
            kept: "settings, ports, networks, aliases, fixed addresses and mounts; not files outside mounts",
            volumes: some(volumesOf(main).map(volumeName), 10),
            "recreated with it, to stay in its network": some(namesOf(guests), 10),
          },
        },
      ],
      fingerprint: [fingerprintOf(replaced), wanted, remote.digest, usesLocal && local.Id],
      subject: { replaced, wanted, usesLocal, oldDefaults: running.Config ?? {} },
      check: callOf("docker_inspect", { name: main.name }),
    };
  },
  async apply({ replaced, wanted, usesLocal, oldDefaults }: Updating, { client }) {
    const { name, details } = replaced.main;
    if (!usesLocal) await pull(client, withTag(wanted));
    const { Id: imageId } = await client.image(wanted);
    if (imageId === details.Image && wanted === details.Config.Image) {
      return {
        summary: `${name} already runs the newest ${shownImage(wanted)}, and was left alone.`,
        undo: "nothing to undo",
      };
    }
    const swap = new Swap(client, replaced);
    return swap.run(
      () => swap.create(replaced.main, { image: wanted, imageId, oldDefaults }),
      `Updated to ${shownImage(wanted)} (${shortId(imageId)}).`,
      callOf("docker_rollback", { name }),
    );
  },
});

async function askRegistry(client: DockerClient, image: string): Promise<{ digest?: string; failure?: string }> {
  if (IMAGE_ID.test(image)) return { failure: "an id names no registry" };
  try {
    return { digest: await remoteDigest(client, withTag(image)) };
  } catch (error) {
    return { failure: (isLabError(error) && error.reason) || explain(error) };
  }
}

function composeWarnings({ main }: Replaced, isSameTag: boolean): string[] {
  if (!main.project) return [];
  const effect = isSameTag ? "removes the kept container" : "goes back to the file's image, so change the file too";
  return [`Compose manages it: the next \`compose up\` of ${main.project} ${effect}.`];
}
