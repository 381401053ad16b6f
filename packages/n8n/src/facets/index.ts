import { callOf, type ChangeEvent, type Facets, type Link } from "@homelab/mcp-core";
import type { N8n } from "../client.js";
import { enabledNodes, hasUnpublishedEdits, refOf, type Workflow } from "../model.js";
import { health } from "./health.js";

export const facets: Facets<N8n> = {
  health: ({ client }) => health(client),

  async inventory({ client }) {
    return (await client.recentWorkflows()).map((workflow) => ({
      ref: refOf(workflow),
      kind: "workflow",
      name: workflow.name,
      state: workflow.active ? "published" : "unpublished",
      needs: workflow.active
        ? [linkTo("runs on", client.api.url), ...originsOf(workflow).map((url) => linkTo("uses", url))]
        : [],
      next: callOf("n8n_execution", { name: workflow.name }),
    }));
  },

  async changes(since, { client }) {
    const events = (await client.recentWorkflows()).map(lastChangeOf);
    return { events: events.filter(({ time }) => time >= since.getTime()), reach: "each workflow's latest edit" };
  },
};

function linkTo(relation: Link["relation"], address: string): Link {
  const { host, port } = new URL(address);
  return { relation, to: { url: host, endpoint: port ? host : undefined } };
}

/** Where its nodes send requests, as far as no expression decides that. */
function originsOf(workflow: Workflow): string[] {
  const origins = enabledNodes(workflow).flatMap(
    ({ parameters }) => /^=?(https?:\/\/[\w.-]+(?::\d{1,5})?)(?:[/?]|$)/.exec(String(parameters.url))?.[1] ?? [],
  );
  return [...new Set(origins)].filter((origin) => URL.canParse(origin));
}

function lastChangeOf(workflow: Workflow): ChangeEvent {
  const time = Date.parse(workflow.updatedAt);
  const verb = time - Date.parse(workflow.createdAt) < 1000 ? "created" : "edited";
  const isLive = workflow.active && !hasUnpublishedEdits(workflow);
  return {
    time,
    subject: `${workflow.name} (n8n)`,
    what: `workflow ${verb}, ${isLive ? "published" : "not published"}`,
    about: { ref: refOf(workflow) },
  };
}
