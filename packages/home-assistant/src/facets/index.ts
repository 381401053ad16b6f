import {
  age,
  callOf,
  type ChangeEvent,
  clip,
  count,
  type Facets,
  type Finding,
  groupBy,
  some,
} from "@homelab/mcp-core";
import type { HomeClient } from "../client.js";
import { isUnitUnavailable, type Troubles, troublesIn, type Unit, unitsOf } from "../devices.js";

export const facets: Facets<HomeClient> = {
  async health({ client }) {
    const home = await client.home();
    const { unavailable, flat } = troublesIn(home, client.rules);
    const batteries = flat.map(({ name, level }) => `${clip(name, 30)} ${level}`);
    return {
      counts: [count(home.entities.length, "entity", "entities")],
      findings: [
        ...findingOn(unavailable, describeUnavailable(unavailable)),
        ...findingOn(flat, `${count(flat.length, "flat battery", "flat batteries")}: ${some(batteries, 2)}`),
      ],
      gaps: home.gap ? [home.gap] : [],
    };
  },

  async inventory({ client }) {
    // Helpers and automations are no devices, and would crowd every search of the lab.
    const devices = unitsOf(await client.home()).filter((unit) => unit.entities[0]?.device || isUnitUnavailable(unit));
    return devices.map((unit) => ({
      ref: unit.ref,
      kind: "smart device",
      name: unit.name,
      namespace: unit.area,
      state: isUnitUnavailable(unit) ? "unavailable" : "available",
      isDown: isUnitUnavailable(unit),
      next: callOf("home_assistant_states", { search: unit.name }),
    }));
  },

  async changes(since, { client }) {
    const { unavailable } = troublesIn(await client.home(), client.rules);
    const recent = unavailable.filter((unit) => unit.since >= since.getTime());
    const events = [...groupBy(recent, (unit) => Math.floor(unit.since / 60_000)).values()].map(
      (together): ChangeEvent => ({
        time: Math.max(...together.map((unit) => unit.since)),
        subject: "Home Assistant",
        what: `${namesOf(together)} became unavailable`,
        about: { ref: together.map(({ ref }) => ref) },
      }),
    );
    return { events, reach: "only devices that are still unavailable" };
  },
};

/** One line for them all, however many there are. */
function findingOn(units: Unit[], problem: string): Finding[] {
  if (units.length === 0) return [];
  const about = { ref: units.map(({ ref }) => ref) };
  return [{ subject: "Home Assistant", problem, severity: "warning", about, next: "home_assistant_problems" }];
}

/** Devices that went together, or share an integration, point at one cause. */
function describeUnavailable(units: Troubles["unavailable"]): string {
  const [platform, ...otherPlatforms] = new Set(units.map(({ entities }) => entities[0]?.platform));
  const [length, ...otherLengths] = new Set(units.map(({ since }) => age(since)));
  const noun = platform && otherPlatforms.length === 0 ? `${platform} device` : "device";
  return `${count(units.length, noun)} unavailable${otherLengths.length === 0 ? ` ${length}` : ""}: ${namesOf(units)}`;
}

function namesOf(units: Unit[]): string {
  return some(
    units.map(({ name }) => clip(name, 30)),
    2,
  );
}
