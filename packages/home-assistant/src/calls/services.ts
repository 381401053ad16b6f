import { isRecord, LabError, quote, some } from "@homelab/mcp-core";
import type { Service, Services } from "../client.js";
import type { HomeEntity } from "../entities.js";

const TARGET_KEYS = ["entity_id", "device_id", "area_id", "floor_id", "label_id", "target", "entities"];

export function isSwitching(verb: string): boolean {
  return ["turn_on", "turn_off", "toggle"].includes(verb);
}

/** "Turn off" and "light.turn_off" both give the verb turn_off. */
export function parseService(text: string): { domain?: string; verb: string } {
  const [, domain, verb = ""] = /^(?:(\w+)\.)?(.*)$/s.exec(text.trim().toLowerCase().replaceAll(" ", "_")) ?? [];
  return { domain: domain === "homeassistant" ? undefined : domain, verb };
}

/** What an entity can be told to do. */
export function verbsFor({ domain }: HomeEntity, services: Services): string[] {
  if (domain === "group") return ["turn_on", "turn_off", "toggle"];
  const own = [...services].filter(([name, service]) => name.startsWith(`${domain}.`) && actsOnEntities(service));
  const verbs = own.map(([name]) => name.slice(domain.length + 1));
  // Every script is also a service of this domain, which would run whatever entity it is given.
  return domain === "script" ? verbs.filter(isSwitching) : verbs;
}

function actsOnEntities({ target, fields, response }: Service): boolean {
  return Boolean(target ?? fields.entity_id) && response?.optional !== false;
}

/** The `domain.service` that does this to all the entities. */
export function serviceFor(
  asked: { domain?: string; verb: string },
  entities: HomeEntity[],
  services: Services,
): string {
  for (const entity of entities) {
    const verbs = verbsFor(entity, services);
    if (verbs.includes(asked.verb) && (asked.domain ?? entity.domain) === entity.domain) continue;
    const fix = verbs.length > 0 ? `It has ${some(verbs, 20)}.` : "It can only be read.";
    throw new LabError(
      "input",
      `${entity.id} has no service ${quote([asked.domain, asked.verb].filter(Boolean).join("."))}`,
      { fix },
    );
  }
  const [domain, ...others] = new Set(entities.map((entity) => entity.domain));
  if (others.length === 0 && domain !== "group") return `${domain}.${asked.verb}`;
  if (isSwitching(asked.verb)) return `homeassistant.${asked.verb}`;
  throw new LabError("input", `${asked.verb} takes one kind of entity at a time`);
}

export function parseData(json: string | undefined): Record<string, unknown> {
  let data: unknown;
  try {
    data = JSON.parse(json ?? "{}");
  } catch {
    // Reported below, with any other value that is no object.
  }
  if (!isRecord(data)) throw new LabError("input", 'data must be a JSON object, such as {"brightness_pct":40}');
  const key = TARGET_KEYS.find((name) => name in data);
  if (key) throw new LabError("input", `data may not hold ${key}`, { fix: "Say what to act on in name." });
  if ("code" in data) throw new LabError("input", "data may not hold code", { fix: "Give it as the code argument." });
  return data;
}
