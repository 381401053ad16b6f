import { type CheckContext, type Checkup, isLabError, type MissingPrivilege, versionAt } from "@homelab/mcp-core";
import * as z from "zod";
import type { GrafanaClient } from "./client.js";

const READS: MissingPrivilege[] = [
  { privilege: "dashboards:read", neededFor: "dashboards" },
  { privilege: "datasources:query", neededFor: "panel data", isOptional: true },
  { privilege: "alert.rules:read", neededFor: "alerts", isOptional: true },
  { privilege: "annotations:read", neededFor: "annotations", isOptional: true },
];
const CHANGES: Record<string, string> = {
  grafana_add_annotation: "annotations:create",
  grafana_delete_annotation: "annotations:delete",
};

export const leastPrivilege = `# In Grafana, open Administration > Users and access > Service accounts, and add one with a token.
# Give it the role Viewer, or Editor to write annotations.`;

export async function run({ client: { http }, changes }: CheckContext<GrafanaClient>): Promise<Checkup> {
  const version = await versionAt(http, "/api/health", "version");
  const granted = await http
    .json("/api/access-control/user/permissions", { schema: z.record(z.string(), z.unknown()) })
    .catch((error: unknown) => {
      // Older versions do not list permissions.
      if (!isLabError(error, "not-found")) throw error;
      return undefined;
    });
  if (!granted) return { version };
  const wanted = [
    ...READS,
    ...Object.entries(CHANGES)
      .filter(([tool]) => changes.includes(tool))
      .map(([neededFor, privilege]) => ({ privilege, neededFor })),
  ];
  return { version, missing: wanted.filter(({ privilege }) => !(privilege in granted)) };
}
