import { callOf } from "@homelab/mcp-core";
import * as z from "zod";
import { autoSyncOf, describeCall, stateOf, syncOf } from "../apps/app.js";
import { problemsOf } from "../apps/problems.js";
import { isSameRevision, showRevision } from "../apps/sources.js";
import { appTarget } from "../changes/effects.js";
import { appName, changeTool } from "./define.js";

export const refresh = changeTool({
  name: "argocd_refresh",
  description: "Compare an app with Git now, instead of at the next poll.",
  keywords: "gitops fetch new commit recheck",
  input: { name: appName, hard: z.boolean().default(false).describe("Also drop cached manifests") },
  async plan({ name, hard }, { client }) {
    const { api } = client;
    const app = await client.findApp(name);
    const isAutomated = autoSyncOf(app) !== undefined;
    return {
      summary: `${hard ? "Hard-refresh" : "Refresh"} ${app.label}`,
      // A refresh only brings the next poll forward. A hard one renders again, which can regenerate a chart's passwords.
      risk: hard && isAutomated ? "disruptive" : "routine",
      targets: [appTarget(app)],
      warnings: isAutomated ? ["Auto-sync is on, so whatever is new gets deployed at once."] : [],
      fingerprint: app.metadata.uid,
      subject: { api, app, hard },
      check: describeCall(app),
    };
  },
  async apply({ api, app, hard }) {
    const fresh = await api.refresh(app, hard);
    const { sync } = fresh.status;
    const isCompared = syncOf(fresh) !== "Unknown";
    const novelty = isSameRevision(sync, app.status.sync) ? "still" : "now";
    return {
      summary: `${app.label} is ${stateOf(fresh)}${isCompared ? `; Git is ${novelty} at ${showRevision(sync)}` : ""}.`,
      sections: [{ lines: problemsOf(fresh).map(({ text }) => text) }],
      next: syncOf(fresh) === "OutOfSync" ? [callOf("argocd_diff", { name: app.label })] : undefined,
      failed: !isCompared,
      undo: "none needed",
    };
  },
});
