import { callOf, explain, hideSecrets, LabError, type NothingToDo, type Plan, some } from "@homelab/mcp-core";
import * as z from "zod";
import { type Call, isMomentary, isNeedless, undoOf } from "../calls/effects.js";
import { readBack } from "../calls/read-back.js";
import { needingApproval } from "../calls/risk.js";
import { parseData, parseService, serviceFor, verbsFor } from "../calls/services.js";
import { reachOf, targetsFor } from "../calls/targets.js";
import { describeState, type Home, type HomeEntity, isUnavailable, memberIdsOf } from "../entities.js";
import { changeTool } from "./define.js";

interface Subject extends Call {
  service: string;
  ids: string[];
  code?: string;
  /** The entities whose states will show the effect. */
  watched: HomeEntity[];
}

export const call = changeTool({
  name: "home_assistant_call",
  description: "Act on an entity, or on one kind in an area, and read the state back.",
  keywords:
    "smart home turn on off switch dim lights lamp lock unlock door thermostat set temperature scene script blinds plug",
  input: {
    name: z.string().describe('Entity name or ids, "office lights" or "all lights"'),
    service: z.string().describe("Such as turn_off, lock or set_temperature"),
    data: z.string().optional().meta({ json: true, description: 'JSON object, such as {"brightness_pct":40}' }),
    code: z.string().optional().meta({ secret: true, description: "For a lock or alarm that asks for one" }),
  },
  async plan({ name, service: text, data: json, code }, { client }): Promise<Plan<Subject> | NothingToDo> {
    const [asked, data] = [parseService(text), parseData(json)];
    const { verb } = asked;
    const home = await client.home();
    const services = await client.services();
    const named = targetsFor(name, home, (entity) => verbsFor(entity, services).includes(verb), asked.domain);
    const service = serviceFor(asked, named, services);

    const reached = reachOf(named, home);
    const leaves = leavesOf(named, home);
    const [skipped, watched] = [leaves.filter(isUnavailable), leaves.filter((entity) => !isUnavailable(entity))];
    if (watched.length === 0)
      throw new LabError("upstream", `Nothing can be changed: ${subjectAndVerb(skipped)} unavailable`);
    if (watched.every((entity) => isNeedless(entity, { verb, data }))) {
      return { nothingToDo: `Already so. ${some(leaves.map(withState), 10)}.` };
    }

    const ids = named.map(({ id }) => id);
    const risky = needingApproval(reached, verb, home, client.rules);
    const held = risky.filter((id) => !ids.includes(id));
    const opaque = named.filter((entity) => isOpaque(entity, verb));
    const details = [
      json && `with ${JSON.stringify(hideSecrets(data))}`,
      held.length > 0 && `(includes ${some(held)})`,
    ];
    return {
      summary: [`${service} on ${some(ids)}`, ...details].filter(Boolean).join(" "),
      risk: risky.length > 0 ? "disruptive" : "routine",
      targets: reached.map((id) => ({ name: id })),
      preview: [
        {
          title: "Now",
          lines: reached
            .flatMap((id) => home.byId.get(id) ?? [])
            .filter(hasOwnState)
            .map(withState),
        },
      ],
      warnings: [
        skipped.length > 0 && `${subjectAndVerb(skipped)} unavailable and will not follow.`,
        opaque.length > 0 && `What ${some(opaque.map(({ id }) => id))} will do cannot be seen from here.`,
      ].filter((warning) => typeof warning === "string"),
      // What a toggle does depends on the state.
      fingerprint: [service, reached, verb === "toggle" && watched.map(({ state }) => state)],
      subject: { service, verb, ids, data, code, watched },
      check: callOf("home_assistant_states", { search: ids.length === 1 ? ids[0] : name }),
    };
  },
  async apply(subject, { client }) {
    const { service, ids, data, code, watched } = subject;
    await client.call(service, { ...data, code, entity_id: ids });
    const seen = await readBack(client, watched, subject).catch((error: unknown) => ({
      summary: `Sent ${service}, but the state could not be read back: ${explain(error)}`,
    }));
    return { ...seen, undo: undoOf(watched, subject) };
  },
});

/** A group is "on" while any member is, so its members are watched instead. A scene's may go either way. */
function leavesOf(named: HomeEntity[], home: Home): HomeEntity[] {
  const held = reachOf(
    named.filter((entity) => !isMomentary(entity)),
    home,
  ).flatMap((id) => home.byId.get(id) ?? []);
  const leaves = held.filter((entity) => !memberIdsOf(entity).some((id) => home.byId.has(id)));
  return [...named.filter(isMomentary), ...leaves];
}

function hasOwnState(entity: HomeEntity): boolean {
  return !isMomentary(entity) && memberIdsOf(entity).length === 0;
}

function isOpaque(entity: HomeEntity, verb: string): boolean {
  return verb === "trigger" || (isMomentary(entity) && memberIdsOf(entity).length === 0);
}

function withState(entity: HomeEntity): string {
  return `${entity.id}: ${describeState(entity)}`;
}

function subjectAndVerb(entities: HomeEntity[]): string {
  return `${some(entities.map(({ id }) => id))} ${entities.length === 1 ? "is" : "are"}`;
}
