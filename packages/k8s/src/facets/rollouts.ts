import { hideKubeSecrets } from "@homelab/kube-api";
import { clip, diffFields, groupBy, some } from "@homelab/mcp-core";
import { conditionOf, containersOf, controllerOf, createdAt } from "../model/objects.js";
import type { KubeObject, PodSpec } from "../model/types.js";
import type { Observed } from "../rules/observed.js";

interface Template {
  metadata?: { annotations?: Record<string, string>; labels?: Record<string, string> };
  spec?: PodSpec;
}

interface Revision {
  owner?: string;
  number: number;
  created: number;
  template: Template;
}

export interface Change {
  object: KubeObject;
  time: number;
  what: string;
}

const RESTARTED_AT = "kubectl.kubernetes.io/restartedAt";

/** Kubernetes keeps a workload's earlier templates, so each rollout can be told by what it changed. */
export function rolloutsSince(observed: Observed, start: number): Change[] {
  const byOwner = groupBy(revisionsOf(observed), ({ owner }) => owner);
  return [...observed.deployments, ...observed.statefulSets, ...observed.daemonSets].flatMap((object) => {
    const revisions = (byOwner.get(object.metadata.uid) ?? []).sort((a, b) => a.number - b.number);
    const rollouts = revisions.flatMap((revision, index) => {
      const before = revisions[index - 1];
      if (!before) return [];
      // A rollback renumbers an old revision, and only a Deployment's latest progress says when.
      const isRollback = revision.created < before.created;
      const time = isRollback ? (revision === revisions.at(-1) ? progressedAt(object) : 0) : revision.created;
      if (time < start) return [];
      return {
        object,
        time,
        what: describeRollout(isRollback ? "rolled back" : "rolled out", before.template, revision.template),
      };
    });
    if (createdAt(object) < start) return rollouts;
    const images = (revisions[0]?.template ?? object.spec?.template)?.spec?.containers.map(({ image = "" }) => image);
    return [{ object, time: createdAt(object), what: `created with ${some(images ?? [], 2)}` }, ...rollouts];
  });
}

function progressedAt(workload: KubeObject): number {
  const { lastUpdateTime = "" } = (conditionOf(workload, "Progressing") ?? {}) as { lastUpdateTime?: string };
  return Date.parse(lastUpdateTime) || 0;
}

function revisionsOf({ replicaSets, revisions }: Observed): Revision[] {
  const revisionOf = (object: KubeObject, number: unknown, template: Template = {}): Revision => ({
    owner: controllerOf(object)?.uid,
    number: Number(number),
    created: createdAt(object),
    template,
  });
  return [
    ...replicaSets.map((set) =>
      revisionOf(set, set.metadata.annotations?.["deployment.kubernetes.io/revision"], set.spec?.template),
    ),
    ...revisions.map((kept) =>
      revisionOf(kept, kept.revision, (kept.data as { spec?: { template?: Template } } | undefined)?.spec?.template),
    ),
  ];
}

function describeRollout(verb: string, before: Template, after: Template): string {
  const images = containersOf(after.spec).flatMap(({ name, image = "" }) => {
    const old = containersOf(before.spec).find((container) => container.name === name)?.image;
    return old && old !== image ? describeImageChange(old, image) : [];
  });
  const fields = diffFields(comparable(before), comparable(after), hideKubeSecrets)
    .filter((line) => !/^\S*\]\.image: |^ /.test(line))
    .map((line) => clip(line.replace(/\b(?:spec|metadata)\./, ""), 110));
  const changed = [...new Set(images), ...fields];
  return changed.length > 0 ? `${verb}: ${some(changed, 3)}` : "restarted by a rollout";
}

/** Without what differs in every revision. */
function comparable({ metadata, spec }: Template): Template {
  const { [RESTARTED_AT]: _time, ...annotations } = metadata?.annotations ?? {};
  const { "pod-template-hash": _hash, ...labels } = metadata?.labels ?? {};
  return { spec, metadata: { annotations, labels } };
}

function describeImageChange(old: string, current: string): string {
  const [was, now] = [old, current].map((image) => image.replace(/(@sha256:\w{8})\w+/, "$1"));
  const repository = /^[^@]*?(?=:[^/]*$|@|$)/.exec(old)?.[0] ?? "";
  return `image ${was} → ${now?.startsWith(`${repository}:`) ? now.slice(repository.length + 1) : now}`;
}
