import { callOf, type Finding, type Health } from "@homelab/mcp-core";
import type { DockerClient } from "../client.js";
import { refOf } from "../container.js";
import { examine, type Examined } from "../diagnosis/examine.js";

export async function health(client: DockerClient): Promise<Health> {
  const all = await client.containers();
  const current = all.filter(({ keptFor }) => !keptFor);
  const { examined, gaps } = await examine(client, current, all);
  const running = current.filter(({ state }) => state === "running");
  return {
    counts: [`containers ${running.length}/${current.length} running`],
    findings: examined.flatMap(toFinding),
    gaps,
  };
}

function toFinding({ container, fault }: Examined): Finding[] {
  if (!fault) return [];
  const { problem, severity, asksLog, needsRestart } = fault;
  const reading = asksLog ? "docker_logs" : "docker_inspect";
  const next = callOf(needsRestart ? "docker_restart" : reading, { name: container.name });
  return [{ subject: `${container.name} (Docker)`, problem, severity, about: { ref: refOf(container) }, next }];
}
