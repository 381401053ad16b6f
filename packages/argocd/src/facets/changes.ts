import { type ChangeEvent, some, type Timeline, type ToolContext } from "@homelab/mcp-core";
import { type App, appRef, hasFailed, initiatorOf } from "../apps/app.js";
import { settingsChangedBy } from "../apps/history.js";
import { withMessage } from "../apps/messages.js";
import { failureOf } from "../apps/problems.js";
import { isSameRevision, showRevision } from "../apps/sources.js";
import type { ArgoClient } from "../client.js";

export async function changes(since: Date, { client }: ToolContext<ArgoClient>): Promise<Timeline> {
  // Nothing in an app's history is newer than its last operation.
  const mayHaveSynced = ({ status }: App): boolean => !(Date.parse(status.operationState?.finishedAt ?? "") < +since);
  const apps = (await client.withDetail(await client.apps(), mayHaveSynced)).filter(mayHaveSynced);
  const events = await Promise.all(apps.map((app) => eventsOf(app, since)));
  return { events: events.flat(), reach: "each app's kept history, 10 syncs by default" };
}

async function eventsOf(app: App, since: Date): Promise<ChangeEvent[]> {
  const events: ChangeEvent[] = [];
  const add = (time: number, what: string): void =>
    void events.push({ time, subject: `${app.label} (Argo CD)`, what, about: { ref: appRef(app) } });
  const { history, operationState: state } = app.status;
  for (const [index, deployment] of history.entries()) {
    const time = Date.parse(deployment.deployedAt);
    if (time < +since) continue;
    const previous = history[index - 1];
    const from = previous && !isSameRevision(previous, deployment) ? `${showRevision(previous)} → ` : "";
    const initiator = initiatorOf(deployment.initiatedBy);
    const settings = some(await settingsChangedBy(app, deployment), 2);
    add(
      time,
      `synced ${from}${showRevision(deployment)}${initiator ? ` by ${initiator}` : ""}${settings && `; ${settings}`}`,
    );
  }
  if (state?.finishedAt && hasFailed(state) && !state.operation?.sync?.dryRun) {
    const revision = showRevision(state.syncResult) || showRevision(state.operation?.sync);
    add(
      Date.parse(state.finishedAt),
      withMessage(`sync${revision && ` to ${revision}`} failed`, failureOf(state), 140),
    );
  }
  return events;
}
