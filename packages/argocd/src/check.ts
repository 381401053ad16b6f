import {
  type CheckContext,
  type Checkup,
  isLabError,
  type MissingPrivilege,
  urlPath,
  versionAt,
} from "@homelab/mcp-core";
import * as z from "zod";
import type { ArgoApi } from "./api/api.js";
import type { ArgoClient } from "./client.js";

/** Rights are spelt `resource, action`, as in a policy line. */
const READS: MissingPrivilege[] = [
  { privilege: "applications, get", neededFor: "every tool" },
  { privilege: "logs, get", neededFor: "argocd_logs", isOptional: true },
];
const CHANGES: Record<string, string> = {
  argocd_sync: "applications, sync",
  argocd_rollback: "applications, sync",
  argocd_terminate: "applications, sync",
  argocd_set_auto_sync: "applications, update",
};
const MOST_PROJECTS = 10;

const user = z.object({ username: z.string().optional() });
const answer = z.object({ value: z.string() });

export const leastPrivilege = String.raw`# For reading and refreshing. If Git or Helm manages these ConfigMaps, add the two keys there.
# Write "apiKey, login" to use a password in place of a token.
kubectl --namespace argocd patch configmap argocd-cm --patch 'data: {accounts.mcp: apiKey}'
kubectl --namespace argocd patch configmap argocd-rbac-cm --patch 'data:
  policy.mcp.csv: |
    p, mcp, applications, get, */*, allow
    p, mcp, applicationsets, get, */*, allow
    p, mcp, logs, get, */*, allow
    p, mcp, projects, get, *, allow
    p, mcp, clusters, get, *, allow'
argocd account generate-token --account mcp

# To sync, roll back and terminate, add this line. With server.rbac.rollback.enforce.enable, add one for rollback too.
#   p, mcp, applications, sync, PROJECT/*, allow
# To switch auto-sync, add this one. It lets the token point an app at any repository that its project allows.
#   p, mcp, applications, update, PROJECT/*, allow`;

export async function run({ client, changes }: CheckContext<ArgoClient>): Promise<Checkup> {
  const api = client.optionalApi;
  // Through a kubeconfig there is only the list of apps, which the health facet tries.
  if (!api) return {};
  const apps = await client.apps();
  const version = await api.send((http) => versionAt(http, "/api/version", "Version"));
  const projects = [...new Set(apps.map(({ spec }) => spec.project))].slice(0, MOST_PROJECTS);
  const scopes = ["*", ...projects].map((project) => urlPath`${project}/*`);
  const wanted = [
    // Argo CD lists only the apps that an account may get.
    ...READS.slice(apps.length > 0 ? 1 : 0),
    ...changes.flatMap((tool) => (CHANGES[tool] ? { privilege: CHANGES[tool], neededFor: tool } : [])),
  ];
  try {
    const [{ username }, allowed] = await Promise.all([
      api.send((http) => http.json("/api/v1/session/userinfo", { schema: user })),
      Promise.all(wanted.map(({ privilege }) => isAllowedSomewhere(api, privilege, scopes))),
    ]);
    const missing = wanted.filter((_, index) => !allowed[index]);
    return {
      version,
      account: username,
      missing: missing.map((need) => ({ ...need, privilege: `"${need.privilege}"` })),
    };
  } catch (error) {
    // A proxy may pass on only the paths of apps.
    if (!isLabError(error, "not-found")) throw error;
    return { version };
  }
}

async function isAllowedSomewhere(api: ArgoApi, privilege: string, scopes: string[]): Promise<boolean> {
  for (const scope of scopes) {
    const path = `/api/v1/account/can-i/${privilege.replace(", ", "/")}/${scope}`;
    if ((await api.send((http) => http.json(path, { schema: answer }))).value === "yes") return true;
  }
  return false;
}
