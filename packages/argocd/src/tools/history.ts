import { ago, list, some } from "@homelab/mcp-core";
import { initiatorOf } from "../apps/app.js";
import { describeCommit, settingsChangedBy } from "../apps/history.js";
import { describeOperation } from "../apps/operation.js";
import { showRevision } from "../apps/sources.js";
import { appName, readTool } from "./define.js";

/** Each costs a request. Argo CD keeps ten deployments unless told otherwise. */
const MOST_COMMITS = 10;

export const history = readTool({
  name: "argocd_history",
  description: "An app's deployments, newest first, with their commits and changed Helm values.",
  keywords: "gitops revisions releases syncs who deployed when",
  input: { name: appName },
  async run({ name }, { client }) {
    const app = await client.findApp(name);
    const rows = await Promise.all(
      app.status.history.toReversed().map(async (deployment, index) => ({
        id: deployment.id,
        deployed: ago(deployment.deployedAt),
        revision: showRevision(deployment),
        by: initiatorOf(deployment.initiatedBy),
        commit: index < MOST_COMMITS ? await describeCommit(client.optionalApi, app, deployment) : undefined,
        settings: some(await settingsChangedBy(app, deployment), 3),
      })),
    );
    const { summary, sections = [] } = list(`deployments of ${app.label}`, rows, (row) => row);
    // Only a whole sync that succeeded enters the history.
    const state = app.status.operationState;
    const unrecorded = state && state.phase !== "Succeeded" ? describeOperation(state) : undefined;
    return { summary, sections: [{ facts: { "last sync": unrecorded } }, ...sections] };
  },
});
