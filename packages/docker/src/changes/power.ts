import { isLabError, progress, urlPath } from "@homelab/mcp-core";
import type { DockerClient } from "../client.js";
import { composeDependencies, type Container, networkOwner } from "../container.js";
import { explainStartError } from "../diagnosis/start-error.js";
import { settle, type Settled } from "./settle.js";

export type Order = "start" | "stop" | "restart" | "unpause";

export function order(client: DockerClient, id: string, verb: Order): Promise<void> {
  return client.send("POST", urlPath`/containers/${id}/${verb}`);
}

/** Groups that can start together: each comes after the containers that it depends on. */
export function inWaves(containers: readonly Container[], all: readonly Container[]): Container[][] {
  if (containers.length === 0) return [];
  const isFree = (container: Container): boolean =>
    [networkOwner(container, all), ...composeDependencies(container, all).map((needed) => needed.container)].every(
      (needed) => !needed || !containers.includes(needed),
    );
  const first = containers.filter(isFree);
  if (first.length === 0) return [[...containers]];
  return [
    first,
    ...inWaves(
      containers.filter((container) => !first.includes(container)),
      all,
    ),
  ];
}

/** Gives each container its order, and watches one wave settle before the next. */
export async function bringUp(
  client: DockerClient,
  waves: Container[][],
  verbFor: (container: Container) => Order,
): Promise<Settled[]> {
  const results: Settled[] = [];
  for (const wave of waves) {
    results.push(...(await Promise.all(wave.map((container) => bringUpOne(client, container, verbFor(container))))));
  }
  return results;
}

async function bringUpOne(client: DockerClient, container: Container, verb: Order): Promise<Settled> {
  progress(`${verb} ${container.name}`);
  try {
    await order(client, container.id, verb);
  } catch (error) {
    if (!isLabError(error, "upstream", "not-found") || !error.reason) throw error;
    const others = await client.containers().catch(() => []);
    return { report: `${container.name} cannot start: ${explainStartError(error.reason, others)}`, failed: true };
  }
  return verb === "unpause" ? { report: `${container.name} is no longer paused` } : settle(client, container);
}
