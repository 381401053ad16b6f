import type { LogOrigin } from "@homelab/mcp-core";
import type { DockerClient } from "../client.js";

export async function maskSecretsOfLogs(client: DockerClient, origins: LogOrigin[]): Promise<void> {
  const wanted = new Set(origins.flatMap(({ names }) => names));
  const writers = (await client.containers()).filter(
    ({ name, service }) => wanted.has(name) || wanted.has(service ?? name),
  );
  // Inspecting a container masks its secrets. One may be removed meanwhile.
  await Promise.allSettled(writers.map(({ id }) => client.inspect(id)));
}
