import { definePlugin, type Plugin } from "@homelab/mcp-core";
import { DockerClient } from "./client.js";
import { hasEngine } from "./connection/endpoint.js";
import { changes } from "./facets/changes.js";
import { evidence } from "./facets/evidence.js";
import { health } from "./facets/health.js";
import { addresses, inventory } from "./facets/inventory.js";
import { maskSecretsOfLogs } from "./facets/log-secrets.js";
import { logsOf } from "./logs.js";
import { settings } from "./settings.js";
import { diskUsage } from "./tools/disk-usage.js";
import { events } from "./tools/events.js";
import { inspect } from "./tools/inspect.js";
import { listContainers } from "./tools/list-containers.js";
import { listObjects } from "./tools/list.js";
import { logs } from "./tools/logs.js";
import { prune } from "./tools/prune.js";
import { remove } from "./tools/remove.js";
import { rollback } from "./tools/rollback.js";
import { restart, start } from "./tools/start.js";
import { stats } from "./tools/stats.js";
import { stop } from "./tools/stop.js";
import { update } from "./tools/update.js";

export const docker: Plugin = definePlugin({
  id: "docker",
  title: "Docker",
  settings,
  // What was found is resolved on connecting, so that it cannot override a context in the settings file.
  detect: (env) => (hasEngine(env) ? {} : undefined),
  connect: (values, context) => new DockerClient(values, context),
  where: (client) => client.label,
  tools: [
    listContainers,
    inspect,
    logs,
    stats,
    events,
    diskUsage,
    listObjects,
    start,
    stop,
    restart,
    update,
    rollback,
    remove,
    prune,
  ],
  facets: {
    health: ({ client }) => health(client),
    inventory: ({ client }) => inventory(client),
    addresses: ({ client }) => addresses(client),
    changes: (since, { client }) => changes(client, since),
    logs: (name, query, { client }) => logsOf(client, name, query),
    maskSecretsOf: (origins, { client }) => maskSecretsOfLogs(client, origins),
    evidence: (entity, { client }) => evidence(client, entity),
  },
  check: () => import("./check.js"),
  async demo({ serve }) {
    const { demoSettings } = await import("./demo/index.js");
    return { settings: await demoSettings(serve) };
  },
});
