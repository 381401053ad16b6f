import { ago, clip, groupBy, quote, type Row, sum } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";
import { eventMessage, eventTime, isKind } from "../model/objects.js";
import type { Event, KubeObject } from "../model/types.js";
import { childrenOf } from "../owners.js";

/** What a controller adds to its own name to name a pod: five random characters, or an ordinal. */
const POD_SUFFIX = /-(?:[a-z0-9]{5}|\d+)$/;

const LONGEST_MESSAGE = 300;

/** The events of an object, of what shares its name, and of what it has made, including pods that are gone. */
export async function eventsAbout(client: Cluster, object: KubeObject): Promise<Event[] | undefined> {
  const { name, namespace } = object.metadata;
  if (isKind(object, "Namespace")) return (await client.listIfAllowed("Event", { namespace: name }))?.slice();
  // The events of what has no namespace are kept in "default".
  const [events, children] = await Promise.all([
    client.listIfAllowed("Event", { namespace }),
    childrenOf(client, object),
  ]);
  const childNames = children.map(({ metadata }) => metadata.name);
  const makers = new Set(isKind(object, "StatefulSet", "DaemonSet", "ReplicaSet", "Job") ? [name] : childNames);
  return events?.filter(({ involvedObject: { kind, name: subject = "" } }) => {
    if (subject === name) return Boolean(namespace) || kind === object.kind;
    return makers.has(kind === "Pod" ? subject.replace(POD_SUFFIX, "") : subject);
  });
}

export function isWarning({ type }: Event): boolean {
  return type === "Warning";
}

/** Events that say the same of pods of one workload are folded. Warnings come first, and the newest first. */
export function foldEvents(events: readonly Event[]): Event[][] {
  const ordered = events.toSorted((a, b) => Number(isWarning(b)) - Number(isWarning(a)) || eventTime(b) - eventTime(a));
  const folds = groupBy(ordered, (event) => {
    const { kind, namespace, name = "" } = event.involvedObject;
    const family = kind === "Pod" ? name.replace(POD_SUFFIX, "") : name;
    return [kind, namespace, family, event.reason, eventMessage(event).replaceAll(name, "").replace(/\d+/g, "0")].join(
      "\n",
    );
  });
  return [...folds.values()];
}

export function eventRow(fold: Event[], { showsNamespace = false } = {}): Row {
  const latest = fold[0] as Event;
  const { kind, namespace, name } = latest.involvedObject;
  const times = sum(fold.map((event) => event.series?.count ?? event.count ?? 1));
  const others = new Set(fold.map(({ involvedObject }) => involvedObject.name)).size - 1;
  return {
    last: ago(eventTime(latest)),
    object: `${kind} ${showsNamespace && namespace ? `${namespace}/` : ""}${name}${others > 0 ? ` +${others}` : ""}`,
    reason: `${isWarning(latest) ? "Warning " : ""}${latest.reason ?? ""}${times > 1 ? ` x${times}` : ""}`,
    message: quote(withoutMiddle(eventMessage(latest)), LONGEST_MESSAGE),
  };
}

/** A chain of errors starts with what failed and ends with why. */
function withoutMiddle(message: string): string {
  const whole = clip(message, 4000);
  const start = LONGEST_MESSAGE / 3;
  return whole.length > LONGEST_MESSAGE
    ? `${whole.slice(0, start)}…${whole.slice(start + 1 - LONGEST_MESSAGE)}`
    : whole;
}
