import { ago, callOf, findAll } from "@homelab/mcp-core";
import * as z from "zod";
import { syncOf } from "../apps/app.js";
import { resourceNames } from "../apps/resources.js";
import { showRevision } from "../apps/sources.js";
import { countDifferences, differenceLines, pendingDifferences } from "../changes/differences.js";
import { refuseUncompared } from "../changes/guards.js";
import { appName, readTool } from "./define.js";

export const diff = readTool({
  name: "argocd_diff",
  description: "The fields of an app that differ between the cluster and Git.",
  keywords: "gitops drift outofsync compare pending changes why",
  input: { name: appName, resource: z.string().optional().describe("Only this one, such as Deployment/web") },
  async run({ name, resource }, { client }) {
    const { api } = client;
    const app = await client.findApp(name);
    refuseUncompared(app);
    const resources = await api.managedResources(app);
    const chosen = resource
      ? findAll(resource, resources, { what: `resource in ${app.label}`, names: (one) => resourceNames(app, one) })
      : resources;
    const differences = await pendingDifferences(app, chosen);
    const subject = resource ? `${resource} in ${app.label}` : app.label;
    const { reconciledAt, sync } = app.status;
    const basis = `Git at ${showRevision(sync)}${reconciledAt ? ` (compared ${ago(reconciledAt)})` : ""}`;
    if (differences.length > 0) {
      return {
        summary: `${subject} differs from ${basis}: ${countDifferences(differences)}. Shown as live → Git.`,
        sections: [
          { title: "Differences", quoted: differenceLines(app, differences, resource ? Infinity : undefined) },
        ],
      };
    }
    if (resource || syncOf(app) === "Synced") return { summary: `${subject} matches ${basis}.` };
    return {
      summary: `${subject} is OutOfSync, but Argo CD's cached comparison shows no field that differs from ${basis}.`,
      next: [callOf("argocd_refresh", { name: app.label, hard: true })],
    };
  },
});
