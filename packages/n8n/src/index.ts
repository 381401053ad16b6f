import { definePlugin } from "@homelab/mcp-core";
import { N8n } from "./client.js";
import { facets } from "./facets/index.js";
import { settings } from "./settings.js";
import { execution, executions } from "./tools/executions.js";
import { run } from "./tools/run.js";
import { workflows } from "./tools/workflows.js";

export const n8n = definePlugin({
  id: "n8n",
  title: "n8n",
  settings,
  connect: (values, context) => new N8n(values, context),
  where: (client) => client.api.url,
  tools: [workflows, executions, execution, run],
  facets,
  async demo({ serve }) {
    const [{ standIn, CREDENTIALS }, { demoState }] = await Promise.all([
      import("./demo/server.js"),
      import("./demo/story.js"),
    ]);
    return { settings: { url: await serve(standIn(demoState())), ...CREDENTIALS } };
  },
});
