import { definePlugin } from "@homelab/mcp-core";
import { fromEach, Hosts } from "./client.js";
import { changes } from "./facets/changes.js";
import { evidence } from "./facets/evidence.js";
import { health } from "./facets/health.js";
import { addresses, inventory } from "./facets/inventory.js";
import { loginsOf } from "./logins.js";
import { LOCAL, settings } from "./settings.js";
import { commands, runCommand } from "./tools/commands.js";
import { diskHealth } from "./tools/disk-health.js";
import { diskUsage } from "./tools/disk-usage.js";
import { fileResources, readFile } from "./tools/files.js";
import { journal, readJournal } from "./tools/journal.js";
import { listPorts } from "./tools/ports.js";
import { listProcesses } from "./tools/processes.js";
import { restart } from "./tools/restart.js";
import { services } from "./tools/services.js";
import { status } from "./tools/status.js";

export const host = definePlugin({
  id: "host",
  title: "Linux hosts",
  settings,
  detect: (_, { isStandalone }) => (isStandalone ? { hosts: [LOCAL] } : undefined),
  flags: ["hosts"],
  connect: async (values, context) => new Hosts(values, await loginsOf(values, context), context),
  tools: [
    status,
    diskUsage,
    diskHealth,
    listProcesses,
    listPorts,
    services,
    journal,
    readFile,
    commands,
    restart,
    runCommand,
  ],
  resources: fileResources,
  facets: {
    health: ({ client }) => health(client),
    inventory: ({ client }) => inventory(client),
    addresses: ({ client }) => addresses(client),
    changes: (since, { client }) => changes(client, since),
    evidence: (entity, { client }) => evidence(client, entity),
    logs: (name, query, { client }) => fromEach(client.machines, (machine) => readJournal(machine, name, query)),
  },
  check: () => import("./check.js"),
  demo: async () => (await import("./demo/index.js")).startDemo(),
});
