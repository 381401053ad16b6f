import { bytes, callOf, sum } from "@homelab/mcp-core";
import { readTool } from "../client.js";
import { isUp, toContainer } from "../container.js";
import { imageName, ownSize, volumeName, volumeSize } from "../objects.js";
import { usersOf } from "../relations.js";

const LARGEST_SHOWN = 10;

export const diskUsage = readTool({
  name: "docker_disk_usage",
  description: "Space taken by images, containers, volumes and build cache, the largest, and what is unused.",
  keywords: "df storage size full reclaimable",
  timeout: 120,
  input: {},
  async run(_, { client }) {
    const [usage, all, machine] = await Promise.all([client.diskUsage(), client.containers(), client.machine()]);
    const kinds = {
      images: (usage.Images ?? []).map((image) => ({
        name: `image ${imageName(image)}`,
        size: ownSize(image),
        isUsed: usersOf.image(image, all).length > 0,
      })),
      containers: (usage.Containers ?? []).map((summary) => {
        const container = toContainer(summary);
        return { name: `container ${container.name}`, size: summary.SizeRw ?? 0, isUsed: isUp(container) };
      }),
      volumes: (usage.Volumes ?? []).map((volume) => ({
        name: `volume ${volumeName(volume.Name)}`,
        size: volumeSize(volume) ?? 0,
        isUsed: usersOf.volume(volume, all).length > 0,
      })),
      "build-cache": (usage.BuildCache ?? [])
        .filter(({ Shared }) => !Shared)
        .map(({ Size, InUse }) => ({ name: "", size: Size, isUsed: InUse })),
    };
    const totals = Object.entries(kinds).map(([kind, items]) => ({
      kind,
      count: items.length,
      // Layers that images share belong to none of them.
      size: (kind === "images" && usage.LayersSize) || sum(items.map(({ size }) => size)),
      unused: sum(items.map(({ size, isUsed }) => (isUsed ? 0 : size))),
    }));
    const largest = [...kinds.images, ...kinds.containers, ...kinds.volumes]
      .filter(({ size }) => size > 0)
      .sort((a, b) => b.size - a.size)
      .slice(0, LARGEST_SHOWN);
    const [taken, unused] = [sum(totals.map(({ size }) => size)), sum(totals.map((total) => total.unused))];
    return {
      summary: `Docker on ${machine.Name} takes ${bytes(taken)}, ${bytes(unused)} of it unused. Bind mounts and logs are not counted.`,
      sections: [
        { rows: totals.map((total) => ({ ...total, size: bytes(total.size), unused: bytes(total.unused) })) },
        {
          title: "Largest",
          lines: largest.map(({ name, size, isUsed }) => `${name} ${bytes(size)}${isUsed ? "" : ", unused"}`),
        },
      ],
      next: totals
        .filter((total) => total.unused > 0 && ["images", "build-cache"].includes(total.kind))
        .map(({ kind }) => callOf("docker_prune", { kind, all: kind === "images" || undefined })),
    };
  },
});
