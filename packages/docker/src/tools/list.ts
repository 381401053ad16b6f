import { age, bytes, list, type Row, some } from "@homelab/mcp-core";
import * as z from "zod";
import { type DockerClient, readTool } from "../client.js";
import { type Container, namesOf } from "../container.js";
import { imageName, volumeName } from "../objects.js";
import { usersOf } from "../relations.js";

const usedBy = (users: Container[]): Row => ({ "used by": some(namesOf(users), 8) || "nothing" });
const byName = (a: { Name: string }, b: { Name: string }): number => a.Name.localeCompare(b.Name);

const ROWS = {
  async images(client: DockerClient, all: Container[]): Promise<Row[]> {
    const images = await client.images();
    return images
      .sort((a, b) => b.Size - a.Size)
      .map((image) => ({
        image: imageName(image),
        size: bytes(image.Size),
        age: age(image.Created * 1000),
        ...usedBy(usersOf.image(image, all)),
      }));
  },
  async volumes(client: DockerClient, all: Container[]): Promise<Row[]> {
    return (await client.volumes()).sort(byName).map((volume) => ({
      name: volumeName(volume.Name),
      // The other options can hold a share's password.
      driver: [volume.Driver, volume.Options?.type, volume.Options?.device].filter(Boolean).join(" "),
      ...usedBy(usersOf.volume(volume, all)),
    }));
  },
  async networks(client: DockerClient, all: Container[]): Promise<Row[]> {
    return (await client.networks()).sort(byName).map((network) => ({
      name: network.Name,
      driver: network.Internal ? `${network.Driver}, internal` : network.Driver,
      subnets: network.IPAM?.Config?.map(({ Subnet }) => Subnet).join(", "),
      ...usedBy(usersOf.network(network, all)),
    }));
  },
};

export const listObjects = readTool({
  name: "docker_list",
  description: "Images, volumes or networks, and the containers that use each.",
  keywords: "ls dangling unused subnets tags",
  input: { kind: z.enum(["images", "volumes", "networks"]) },
  async run({ kind }, { client }) {
    const [all, machine] = await Promise.all([client.containers(), client.machine()]);
    return list(`${kind} on ${machine.Name}`, await ROWS[kind](client, all), (row) => row);
  },
});
