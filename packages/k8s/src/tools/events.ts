import { ago, type Answer, count, isLabError, timeArgument } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { findObjects } from "../find.js";
import { eventTime, pathOf } from "../model/objects.js";
import type { Event, KubeObject } from "../model/types.js";
import { maskSecretsOf } from "../own-secrets.js";
import { named } from "../rules/observed.js";
import { eventRow, eventsAbout, foldEvents, isWarning } from "../views/events.js";
import { describeScope, nameArgument, namespaceArgument, namespaceIn, readTool } from "./shared.js";

interface EventQuery {
  namespace?: string;
  name?: string;
  since?: Date;
}

const MOST_SHOWN = 25;
const ROUTINE_SHOWN = 10;
const MOST_PAGED = 1000;

export const events = readTool({
  name: "k8s_events",
  description: "Kubernetes events, warnings first, for the cluster, a namespace, or a workload and its pods.",
  keywords: "warnings happened history scheduling",
  input: {
    namespace: namespaceArgument,
    name: nameArgument.optional(),
    since: timeArgument().optional().describe("Such as 15m"),
  },
  async run(query, { client }) {
    return eventList(client, { ...query, namespace: await namespaceIn(client, query.namespace) });
  },
});

export async function eventList(client: Cluster, { namespace, name, since }: EventQuery): Promise<Answer> {
  const all = await client.list("Event", { namespace });
  if (all.length === 0) await client.checkNamespace(namespace);
  const about = name ? await eventsByName(client, all, name, namespace) : undefined;
  const found = (about?.events ?? all).filter((event) => !since || eventTime(event) >= since.getTime());
  const subject = about ? ` for ${about.subject}` : describeScope(client, "Event", { namespace });
  const scope = subject + (since ? ` since ${ago(since)}` : "");
  if (found.length === 0) return { summary: `No events${scope}. Clusters usually keep them for an hour.` };

  const folds = foldEvents(found).slice(0, MOST_PAGED);
  await maskSecretsOf(client, [...(about?.objects ?? []), ...(await podsIn(client, folds.flat(), namespace))]);
  // Redacting needs this call's secrets, so even the rows of later pages are made now.
  const rows = folds.map((fold) => eventRow(fold, { showsNamespace: !namespace && about?.objects.length !== 1 }));
  const warnings = folds.filter((fold) => fold.some(isWarning)).length;
  const shown = Math.min(MOST_SHOWN, Math.max(warnings, about ? MOST_SHOWN : ROUTINE_SHOWN));
  const rest = rows.slice(shown);
  const extent = folds.length === MOST_PAGED ? ` (the first ${MOST_PAGED}; narrow with namespace or name)` : "";
  return {
    summary: `Events${scope}: ${count(warnings, "warning")}, ${rows.length - warnings} normal${extent}.`,
    sections: [{ rows: rows.slice(0, shown) }],
    more: rest.length > 0 ? { what: `the other ${rest.length}`, sections: () => [{ rows: rest }] } : undefined,
  };
}

async function eventsByName(
  client: Cluster,
  all: readonly Event[],
  name: string,
  namespace?: string,
): Promise<{ subject: string; events: Event[]; objects: KubeObject[] }> {
  try {
    const objects = await findObjects(client, name, { namespace });
    const lists = await Promise.all(objects.map((object) => eventsAbout(client, object)));
    const subject = objects.length === 1 && objects[0] ? `${objects[0].kind} ${pathOf(objects[0])}` : name;
    return { subject, objects, events: [...new Set(lists.flatMap((each) => each ?? []))] };
  } catch (error) {
    // Events outlive their object, and may be about a kind that is not searched by name.
    const left = all.filter(({ involvedObject: it }) => it.name === name || `${it.namespace}/${it.name}` === name);
    if (left.length === 0 || !isLabError(error, "not-found")) throw error;
    return { subject: name, objects: [], events: left };
  }
}

/** The pods that these events are about, in the same order. A failed probe or hook quotes their output. */
async function podsIn(client: Cluster, found: Event[], namespace?: string): Promise<KubeObject[]> {
  const pods = (await client.listIfAllowed("Pod", { namespace })) ?? [];
  return [...new Set(found.flatMap(({ involvedObject: it }) => named(pods, it.name, it.namespace) ?? []))];
}
