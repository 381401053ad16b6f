import { callOf, LabError, type Plan, some } from "@homelab/mcp-core";
import { bringUp, inWaves } from "../changes/power.js";
import { joinReports } from "../changes/settle.js";
import { targetsOf } from "../changes/targets.js";
import { changeTool } from "../client.js";
import { type Container, isUp, namesOf } from "../container.js";
import { findGroup, type Group, groupName } from "../find.js";
import { networkGuests } from "../relations.js";

interface Starting {
  name: string;
  waves: Container[][];
}

export const start = changeTool({
  name: "docker_start",
  description: "Start or unpause a container or Compose project, dependencies first.",
  keywords: "up run resume launch",
  input: { name: groupName },
  async plan({ name }, { client }) {
    const all = await client.containers();
    const group = findGroup(name, all);
    const down = group.members.filter((member) => !isUp(member) || member.state === "paused");
    if (down.length === 0) return { nothingToDo: `${group.title} is already started.` };
    return planFor("Start", group, down, all);
  },
  async apply({ name, waves }: Starting, { client }) {
    const results = await bringUp(client, waves, (container) => {
      if (container.state === "paused") return "unpause";
      return isUp(container) ? "restart" : "start";
    });
    return { ...joinReports(results), undo: callOf("docker_stop", { name }) };
  },
});

export const restart = changeTool({
  name: "docker_restart",
  description: "Restart a container, or the running containers of a Compose project.",
  keywords: "reboot bounce reload stack",
  input: { name: groupName },
  async plan({ name }, { client }) {
    const all = await client.containers();
    const group = findGroup(name, all);
    const chosen = group.isProject ? group.members.filter(isUp) : group.members;
    if (chosen.length === 0) return { nothingToDo: `nothing in ${group.title} is running; docker_start starts it.` };
    return planFor("Restart", group, chosen, all);
  },
  async apply({ waves }: Starting, { client }) {
    return { ...joinReports(await bringUp(client, waves, () => "restart")), undo: false };
  },
});

function planFor(verb: string, group: Group, chosen: Container[], all: Container[]): Plan<Starting> {
  const kept = chosen.find(({ keptFor }) => keptFor && all.some(({ name }) => name === keptFor));
  if (kept) {
    const fix = `To go back to it: ${callOf("docker_rollback", { name: kept.keptFor })}`;
    throw new LabError("refused", `${kept.name} would run beside ${kept.keptFor} on the same data`, { fix });
  }
  // A start makes a new network namespace, and containers that are left in the old one have no network.
  const guests = chosen
    .filter(({ state }) => verb === "Restart" || state !== "paused")
    .flatMap((owner) => networkGuests(owner, all))
    .filter((guest) => isUp(guest) && !chosen.includes(guest));
  const waves = inWaves([...chosen, ...guests], all);
  const left = group.members.filter((member) => !isUp(member) && !chosen.includes(member));
  const members = group.isProject ? ` (${some(namesOf(chosen), 8)})` : "";
  const also = guests.length > 0 ? `, and restart ${some(namesOf(guests))} in its network` : "";
  return {
    summary: `${verb} ${group.title}${members}${also}`,
    risk: "disruptive",
    targets: targetsOf(waves.flat()),
    preview: [
      {
        facts: {
          order: waves.length > 1 ? waves.map((wave) => namesOf(wave).join(", ")).join("; then ") : undefined,
          "left stopped": some(namesOf(left)),
        },
      },
    ],
    fingerprint: waves.flat().map((container) => [container.id, isUp(container)]),
    subject: { name: group.name, waves },
    check: callOf("docker_list_containers", { project: group.name }),
  };
}
