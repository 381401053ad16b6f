import { type Entity, levelOf, quote } from "@homelab/mcp-core";
import { type DockerClient, ignoreMissing } from "../client.js";
import { refOf } from "../container.js";
import { lastLines } from "../logs.js";

const LINES_READ = 200;
const ERRORS_SHOWN = 2;

export async function evidence(client: DockerClient, entity: Entity): Promise<string[]> {
  if (entity.ref !== refOf(entity)) return [];
  const details = await client.inspect(entity.name).catch(ignoreMissing);
  if (!details) return [];
  const errors = (await lastLines(client, details, LINES_READ)).filter((line) => levelOf(line) === "error");
  const latestOfEach = new Map(errors.map((line) => [line.replace(/\d+/g, ""), line]));
  return [...latestOfEach.values()].slice(-ERRORS_SHOWN).map((line) => `log: ${quote(line)}`);
}
