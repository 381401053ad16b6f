import { age, type Answer, clip, list, quote, some } from "@homelab/mcp-core";
import * as z from "zod";
import { describeState, type HomeEntity, memberIdsOf } from "../entities.js";
import { shownAttributes } from "../privacy.js";
import { describeAreas, search } from "../search.js";
import { readTool, withGap } from "./define.js";

export const states = readTool({
  name: "home_assistant_states",
  description: "Current states of lights, sensors and other entities.",
  keywords:
    "smart home temperature humidity door window open locked room thermostat which lights are on who is home power warm cold closed garage sensor energy",
  input: {
    search: z.string().optional().describe('Words of a name, area, kind or state: "office lights", "doors open"'),
  },
  async run({ search: text }, { client }) {
    const home = await client.home();
    const found = text ? search(text, home) : home.entities;
    if (found.length === 1 && found[0]) return withGap(describe(found[0]), home);
    const isOneKind = found.every(({ domain }) => domain === found[0]?.domain);
    const answer = list(
      text ? `entities matching ${quote(text)}` : "entities",
      found,
      (entity) => ({
        entity: entity.id,
        name: isSpeltByItsId(entity) ? undefined : clip(entity.name, 60),
        area: entity.area?.name,
        state: describeState(entity),
        for: age(entity.changedAt),
      }),
      {
        group: isOneKind
          ? { by: "area", of: ({ area }) => area?.name ?? "none" }
          : { by: "kind", of: ({ domain }) => domain },
        few: text ? 60 : 15,
      },
    );
    return text
      ? withGap(answer, home)
      : { ...answer, sections: [...(answer.sections ?? []), { lines: [describeAreas(home)] }] };
  },
});

function isSpeltByItsId({ id, name, domain }: HomeEntity): boolean {
  return id === `${domain}.${name.toLowerCase().replaceAll(" ", "_")}`;
}

function describe(entity: HomeEntity): Answer {
  const { id, name, area, device, attributes, changedAt } = entity;
  const place = { area: area?.name, device: device?.name, members: some(memberIdsOf(entity), 20) };
  return {
    summary: `${id} (${quote(name)}): ${describeState(entity)}, for ${age(changedAt)}.`,
    sections: [{ facts: { ...place, ...shownAttributes(attributes) } }],
  };
}
