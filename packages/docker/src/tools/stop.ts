import { callOf, progress, some } from "@homelab/mcp-core";
import { inWaves, order } from "../changes/power.js";
import { joinReports, type Settled } from "../changes/settle.js";
import { targetsOf } from "../changes/targets.js";
import { changeTool, type DockerClient, ignoreMissing } from "../client.js";
import { type Container, isUp, namesOf } from "../container.js";
import { findGroup, groupName } from "../find.js";
import { networkGuests } from "../relations.js";

interface Stopping {
  waves: Container[][];
  name: string;
  isLost: boolean;
}

export const stop = changeTool({
  name: "docker_stop",
  description: "Stop a container or Compose project, dependants first.",
  keywords: "down halt shut kill turn off",
  input: { name: groupName },
  async plan({ name }, { client }) {
    const all = await client.containers();
    const group = findGroup(name, all);
    const running = group.members.filter(isUp);
    if (running.length === 0) return { nothingToDo: `${group.title} is already stopped.` };
    const details = await Promise.all(running.map(({ id }) => client.inspect(id)));
    const vanishing = running.filter((_, index) => details[index]?.HostConfig.AutoRemove);
    const cutOff = running
      .flatMap((owner) => networkGuests(owner, all))
      .filter((guest) => isUp(guest) && !running.includes(guest));
    return {
      summary: `Stop ${group.title}${group.isProject ? ` (${some(namesOf(running), 8)})` : ""}`,
      risk: vanishing.length > 0 ? "irreversible" : "disruptive",
      targets: targetsOf(running),
      warnings: [
        ...vanishing.map(
          (container) => `${container.name} was run with --rm: stopping deletes it and its anonymous volumes.`,
        ),
        ...cutOff.map((guest) => `${guest.name} shares its network, and will have none.`),
      ],
      fingerprint: running.map(({ id }) => id),
      subject: { waves: inWaves(running, all).reverse(), name: group.name, isLost: vanishing.length > 0 },
      check: callOf("docker_list_containers", { project: group.name }),
    };
  },
  async apply({ waves, name, isLost }: Stopping, { client }) {
    const results: Settled[] = [];
    for (const wave of waves) results.push(...(await Promise.all(wave.map((container) => stopOne(client, container)))));
    return { ...joinReports(results), undo: !isLost && callOf("docker_start", { name }) };
  },
});

async function stopOne(client: DockerClient, { id, name }: Container): Promise<Settled> {
  progress(`stopping ${name}`);
  await order(client, id, "stop");
  try {
    const state = (await client.inspect(id).catch(ignoreMissing))?.State;
    if (!state || state.Status === "removing") return { report: `${name} stopped and was removed` };
    if (state.Status === "running") return { report: `${name} stopped, but something started it again`, failed: true };
    return { report: `${name} ${state.ExitCode === 137 ? "did not stop in time, and was killed" : "stopped"}` };
  } catch {
    return { report: `${name} stopped, by the engine's word` };
  }
}
