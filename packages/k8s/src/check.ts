import { delimiter, resolve } from "node:path";
import {
  type CheckContext,
  type Checkup,
  type Environment,
  type Http,
  isLabError,
  type MissingPrivilege,
  versionAt,
} from "@homelab/mcp-core";
import * as z from "zod";
import type { Cluster } from "./client.js";

export { leastPrivilege } from "./least-privilege.js";

/** Rights are spelt `verb resource[.group][/subresource]`. */
const READS: Record<string, string[]> = {
  "the overview": [
    "list pods",
    "list nodes",
    "list events",
    "list services",
    "list persistentvolumeclaims",
    "list persistentvolumes",
    "list deployments.apps",
    "list statefulsets.apps",
    "list daemonsets.apps",
    "list jobs.batch",
    "list cronjobs.batch",
    "list ingresses.networking.k8s.io",
    "list storageclasses.storage.k8s.io",
  ],
  logs: ["get pods/log"],
};
const OPTIONAL: Record<string, string[]> = {
  "faster repeated calls": ["watch pods"],
  "finding dead admission webhooks": [
    "list validatingwebhookconfigurations.admissionregistration.k8s.io",
    "list mutatingwebhookconfigurations.admissionregistration.k8s.io",
  ],
  "masking a Secret's value in logs, whatever its shape (withholding it is fine)": ["get secrets"],
};
/** Apply, patch and delete are left out: what they need depends on their target. */
const CHANGES: Record<string, string[]> = {
  k8s_scale: ["patch deployments.apps/scale"],
  k8s_restart: ["patch deployments.apps"],
  k8s_rollback: ["patch deployments.apps"],
  k8s_set_image: ["patch deployments.apps"],
  k8s_run_cronjob: ["create jobs.batch"],
  k8s_cordon: ["patch nodes"],
  k8s_uncordon: ["patch nodes"],
  k8s_drain: ["patch nodes", "create pods/eviction"],
  k8s_exec: ["create pods/exec", "get pods/exec"],
};
const CLUSTER_WIDE = /\b(?:nodes|persistentvolumes|storageclasses|\w+webhookconfigurations)\b/;

const accessReview = z.object({ status: z.object({ allowed: z.boolean() }) });
const selfReview = z.object({ status: z.object({ userInfo: z.object({ username: z.string() }) }) });

export function environment({ KUBECONFIG }: Environment): Environment {
  const files = KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  return { KUBECONFIG: files.map((file) => resolve(file)).join(delimiter) };
}

export async function run({ client, changes }: CheckContext<Cluster>): Promise<Checkup> {
  const { http, namespace } = client.connection;
  const wanted = [
    ...needs(READS),
    ...needs(OPTIONAL).map((need) => ({ ...need, isOptional: true })),
    ...needs(CHANGES).filter(({ neededFor }) => changes.includes(neededFor)),
  ];
  const [version, account, lacking] = await Promise.all([
    versionAt(http, "/version", "gitVersion"),
    // Served from 1.28 on.
    review(http, "authentication", "SelfSubjectReview", {}, selfReview).then(
      ({ status }) => status.userInfo.username,
      () => undefined,
    ),
    Promise.all(wanted.map((need) => lack(http, need, namespace))).catch((error: unknown) => {
      // A read-only proxy, or an anonymous user, may not post reviews. The overview then shows what works.
      if (isLabError(error) && [403, 404, 405].includes(error.status ?? 0)) return undefined;
      throw error;
    }),
  ]);
  return { version, account, missing: lacking?.flat() };
}

function needs(table: Record<string, string[]>): MissingPrivilege[] {
  return Object.entries(table).flatMap(([neededFor, rights]) => rights.map((privilege) => ({ privilege, neededFor })));
}

/** A user who is confined to the context's namespace on purpose gets warnings, not failures. */
async function lack(http: Http, need: MissingPrivilege, namespace: string): Promise<MissingPrivilege[]> {
  const { privilege } = need;
  if (await isAllowed(http, privilege)) return [];
  if (CLUSTER_WIDE.test(privilege)) {
    const isConfined = !(await isAllowed(http, "list pods")) && (await isAllowed(http, "list pods", namespace));
    return [{ ...need, isOptional: need.isOptional || isConfined }];
  }
  if (!(await isAllowed(http, privilege, namespace))) return [need];
  return [{ privilege, neededFor: `namespaces other than ${namespace}`, isOptional: true }];
}

async function isAllowed(http: Http, privilege: string, namespace?: string): Promise<boolean> {
  const [, verb, resource, group = "", subresource] = /^(\w+) (\w+)(?:\.([^/]+))?(?:\/(\w+))?$/.exec(privilege) ?? [];
  const spec = { resourceAttributes: { verb, resource, group, subresource, namespace } };
  return (await review(http, "authorization", "SelfSubjectAccessReview", { spec }, accessReview)).status.allowed;
}

function review<T>(http: Http, group: string, kind: string, body: object, schema: z.ZodType<T>): Promise<T> {
  const apiVersion = `${group}.k8s.io/v1`;
  const json = { apiVersion, kind, ...body };
  return http.json(`/apis/${apiVersion}/${kind.toLowerCase()}s`, { method: "POST", json, schema, isRead: true });
}
