import { hideKubeSecrets, LAST_APPLIED } from "@homelab/kube-api";
import { isRecord, LabError } from "@homelab/mcp-core";
import * as z from "zod";
import { findObject } from "../find.js";
import { pathOf, podSpecOf } from "../model/objects.js";
import type { AnyObject } from "../model/types.js";
import { maskSecretsOf } from "../own-secrets.js";
import { nameArgument, namespaceArgument, namespaceIn, readTool } from "./shared.js";

/** Fields that the API server fills into every workload, with the JSON of the value that it gives them. */
const DEFAULTS: Record<string, string> = {
  creationTimestamp: "null",
  dnsPolicy: '"ClusterFirst"',
  enableServiceLinks: "true",
  preemptionPolicy: '"PreemptLowerPriority"',
  priority: "0",
  progressDeadlineSeconds: "600",
  protocol: '"TCP"',
  resources: "{}",
  revisionHistoryLimit: "10",
  schedulerName: '"default-scheduler"',
  securityContext: "{}",
  terminationGracePeriodSeconds: "30",
  terminationMessagePath: '"/dev/termination-log"',
  terminationMessagePolicy: '"File"',
};

export const manifest = readTool({
  name: "k8s_manifest",
  description: "One object's YAML, without status, server-set fields or secrets.",
  keywords: "yaml spec definition configmap contents export",
  input: {
    name: nameArgument,
    kind: z.string().optional().describe("As kubectl takes it"),
    namespace: namespaceArgument,
  },
  async run({ name, kind, namespace }, { client }) {
    const found = await findObject(client, name, { kind, namespace: await namespaceIn(client, namespace) });
    const ownKind = await client.kindOf(found);
    const [object, { stringify }] = await Promise.all([
      client.get(ownKind, found.metadata.name, found.metadata.namespace),
      import("yaml"),
      maskSecretsOf(client, [found]),
    ]);
    const subject = `${found.kind} ${pathOf(found)}`;
    if (!object) throw new LabError("not-found", `${subject} has just been deleted`);
    const text = stringify(hideKubeSecrets(clean(object)), { lineWidth: 0, indentSeq: false, version: "1.1" });
    return { summary: `${subject}.`, sections: [{ title: "YAML", quoted: [text] }] };
  },
});

function clean(object: AnyObject): unknown {
  const { apiVersion, kind, metadata, status: _status, ...body } = object;
  const { name, namespace, labels, finalizers, deletionTimestamp } = metadata;
  const kept = Object.entries(metadata.annotations ?? {}).filter(([key]) => key !== LAST_APPLIED);
  const annotations = kept.length > 0 ? Object.fromEntries(kept) : undefined;
  return {
    apiVersion,
    kind,
    metadata: { name, namespace, labels, annotations, finalizers, deletionTimestamp },
    ...(podSpecOf(object) ? (withoutDefaults(body) as object) : body),
  };
}

function withoutDefaults(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutDefaults);
  if (!isRecord(value)) return value;
  const fields = Object.entries(value).filter(
    ([key, field]) => !Object.hasOwn(DEFAULTS, key) || DEFAULTS[key] !== JSON.stringify(field),
  );
  return Object.fromEntries(fields.map(([key, field]) => [key, withoutDefaults(field)]));
}
