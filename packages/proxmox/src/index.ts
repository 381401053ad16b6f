import { definePlugin, type Plugin } from "@homelab/mcp-core";
import { connect } from "./client.js";
import { backups as backupsFacet } from "./facets/backups.js";
import { changes } from "./facets/changes.js";
import { evidence } from "./facets/evidence.js";
import { health } from "./facets/health.js";
import { addresses, inventory } from "./facets/inventory.js";
import { settings } from "./settings.js";
import { backUp } from "./tools/back-up.js";
import { backups } from "./tools/backups.js";
import { clone } from "./tools/clone.js";
import { describeGuest } from "./tools/describe.js";
import { destroy } from "./tools/destroy.js";
import { growDisk } from "./tools/grow-disk.js";
import { listGuests } from "./tools/list-guests.js";
import { listSnapshots } from "./tools/list-snapshots.js";
import { migrate } from "./tools/migrate.js";
import { nodes } from "./tools/nodes.js";
import { reboot, shutdown, start, stop } from "./tools/power.js";
import { setResources } from "./tools/set-resources.js";
import { createSnapshot, deleteSnapshot, rollbackSnapshot } from "./tools/snapshots.js";
import { storage } from "./tools/storage.js";
import { tasks } from "./tools/tasks.js";
import { usage } from "./tools/usage.js";

export const proxmox: Plugin = definePlugin({
  id: "proxmox",
  title: "Proxmox",
  settings,
  connect,
  where: (client) => client.url,
  tools: [
    nodes,
    listGuests,
    describeGuest,
    storage,
    tasks,
    listSnapshots,
    backups,
    usage,
    start,
    shutdown,
    stop,
    reboot,
    createSnapshot,
    rollbackSnapshot,
    deleteSnapshot,
    backUp,
    clone,
    migrate,
    setResources,
    growDisk,
    destroy,
  ],
  facets: {
    health: ({ client }) => health(client),
    inventory: ({ client }) => inventory(client),
    addresses: ({ client }) => addresses(client),
    changes: (since, { client }) => changes(client, since),
    backups: ({ client }) => backupsFacet(client),
    evidence: (entity, { client }) => evidence(client, entity),
  },
  check: () => import("./check.js"),
  async demo({ serve }) {
    const { DEMO_TOKEN, proxmoxStandIn } = await import("./demo/index.js");
    return { settings: { url: [await serve(proxmoxStandIn().app)], token: DEMO_TOKEN } };
  },
});
