import { ago, callOf, LabError, some } from "@homelab/mcp-core";
import { fingerprintOf, inspectReplaced, Swap } from "../changes/swap.js";
import { targetsOf } from "../changes/targets.js";
import { changeTool } from "../client.js";
import { isUp, keptName, namesOf, sharesNetwork, shortId, shownImage } from "../container.js";
import { containerName, findContainer } from "../find.js";

export const rollback = changeTool({
  name: "docker_rollback",
  description: "Go back to the container that docker_update replaced. Data in volumes stays as it is.",
  keywords: "revert undo downgrade previous version",
  input: { name: containerName },
  async plan({ name }, { client }) {
    const all = await client.containers();
    const replaced = await inspectReplaced(client, findContainer(name, all), all);
    const { main, guests } = replaced;
    const candidates = all.filter(({ keptFor, imageId }) => keptFor === main.name && imageId !== main.imageId);
    const inspected = await Promise.all(
      candidates.map(async (kept) => ({ kept, details: await client.inspect(kept.id) })),
    );
    const [previous] = inspected
      .filter(({ details }) => Date.parse(details.Created) < Date.parse(main.details.Created))
      .sort((a, b) => Date.parse(b.details.Created) - Date.parse(a.details.Created));
    if (!previous) {
      const fix = "docker_update with image= recreates it from an older tag.";
      throw new LabError("not-found", `No earlier container is kept for ${main.name}`, { fix });
    }
    const { kept, details } = previous;
    if (sharesNetwork(kept) && kept.networkMode !== main.networkMode) {
      const fix = `For its image in the present network: ${callOf("docker_update", { name: main.name, image: shortId(kept.imageId) })}`;
      throw new LabError("refused", `${kept.name} is bound to the network of a container that has been replaced`, {
        fix,
      });
    }
    const [now, before] = [main.details, details].map(
      ({ Config, Image }) => `${shownImage(Config.Image ?? "")} (${shortId(Image)})`,
    );
    // The usual reason to go back is that the newer one has crashed.
    const starts = main.state !== "created";
    return {
      summary: `Roll ${main.name} back to ${before}${starts && !isUp(main) ? ", and start it" : ""}`,
      risk: "disruptive",
      targets: targetsOf([main, ...guests]),
      warnings: [
        `The newer version has had the data since ${ago(main.created)}. If it migrated it, the older one may fail or damage it.`,
        ...(main.project
          ? [
              `Pin the older version in the Compose file and remove ${keptName(main.name, main.id)}, or \`compose up\` will return to the newer.`,
            ]
          : []),
      ],
      preview: [
        {
          facts: {
            image: `${now} → ${before}`,
            "recreated with it, to stay in its network": some(namesOf(guests), 10),
          },
        },
      ],
      fingerprint: [fingerprintOf(replaced), kept.id],
      subject: { replaced, kept, before, starts },
      check: callOf("docker_inspect", { name: main.name }),
    };
  },
  apply({ replaced, kept, before, starts }, { client }) {
    const { name, details } = replaced.main;
    const swap = new Swap(client, replaced, starts);
    return swap.run(
      () => swap.restore(kept),
      `Rolled back to ${before}.`,
      callOf("docker_update", { name, image: details.Config.Image }),
    );
  },
});
