import { isLabError, progress, urlPath } from "@homelab/mcp-core";
import type { DockerClient } from "../client.js";
import type { Container } from "../container.js";
import { explainStartError } from "../diagnosis/start-error.js";
import { composeDependencies, networkOwner } from "../relations.js";
import { settle, type Settled } from "./settle.js";

export type Order = "start" | "stop" | "restart" | "unpause";

export function order(client: DockerClient, id: string, verb: Order): Promise<void> {
  return client.send("POST", urlPath`/containers/${id}/${verb}`);
}

/** Groups that can start together: each comes after the containers that it depends on. */
export function inWaves(containers: readonly Container[], all: readonly Container[]): Container[][] {
  const needs = (container: Container): (Container | undefined)[] => [
    networkOwner(container, all),
    ...composeDependencies(container, all).map((needed) => needed.container),
  ];
  const waiting = new Map(containers.map((container) => [container, needs(container)]));
  const waves: Container[][] = [];
  while (waiting.size > 0) {
    const free = [...waiting].filter(([, needed]) => !needed.some((other) => other && waiting.has(other)));
    // Containers that wait for each other start together.
    const wave = (free.length > 0 ? free : [...waiting]).map(([container]) => container);
    for (const container of wave) waiting.delete(container);
    waves.push(wave);
  }
  return waves;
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
