import type { CheckContext, Checkup, MissingPrivilege } from "@homelab/mcp-core";
import * as z from "zod";
import * as shapes from "./api/shapes.js";
import type { Client } from "./client.js";

const READS = {
  "Sys.Audit": "nodes, tasks and quorum",
  "VM.Audit": "guests",
  "Datastore.Audit": "storage",
};

/** For each change, what it needs. Of `a or b`, either will do. */
const CHANGES: Record<string, string[]> = {
  proxmox_start: ["VM.PowerMgmt"],
  proxmox_shutdown: ["VM.PowerMgmt"],
  proxmox_stop: ["VM.PowerMgmt"],
  proxmox_reboot: ["VM.PowerMgmt"],
  proxmox_create_snapshot: ["VM.Snapshot"],
  proxmox_delete_snapshot: ["VM.Snapshot"],
  proxmox_rollback_snapshot: ["VM.Snapshot or VM.Snapshot.Rollback"],
  proxmox_back_up: ["VM.Backup", "Datastore.AllocateSpace"],
  proxmox_clone: ["VM.Clone", "VM.Allocate", "Datastore.AllocateSpace"],
  proxmox_migrate: ["VM.Migrate"],
  proxmox_set_resources: ["VM.Config.CPU", "VM.Config.Memory"],
  proxmox_grow_disk: ["VM.Config.Disk", "Datastore.AllocateSpace"],
  proxmox_destroy: ["VM.Allocate"],
};

export const leastPrivilege = String.raw`# On any node, for reading. The last command prints the secret once.
pveum user add mcp@pve
pveum acl modify / --users mcp@pve --roles PVEAuditor
pveum user token add mcp@pve homelab --privsep 0

# For changes, keep only what you want done. Grant it on /pool/NAME in place of /vms to limit it to some guests.
# VM.Allocate is needed to clone, and also permits destroying. Proxmox VE 7 has no SDN.Use.
pveum role add McpOperator --privs "VM.PowerMgmt VM.Snapshot VM.Backup VM.Migrate VM.Clone VM.Allocate \
  VM.Config.CPU VM.Config.Memory VM.Config.Disk Datastore.AllocateSpace SDN.Use"
for path in /vms /storage /sdn; do
  pveum acl modify $path --users mcp@pve --roles PVEAuditor,McpOperator
done

# A token with privilege separation, which the web page makes by default, needs each role too:
# pveum acl modify / --tokens 'USER@REALM!ID' --roles PVEAuditor`;

export async function run({ client, changes }: CheckContext<Client>): Promise<Checkup> {
  const [{ version }, byPath] = await Promise.all([
    shapes.shaped(z.object({ version: z.string() }), client.api.version.$get()),
    shapes.shaped(shapes.permissions, client.api.access.permissions.$get()),
  ]);
  // A grant on any path counts, since a token may be meant for one pool.
  const granted = new Set(Object.values(byPath).flatMap((privileges) => Object.keys(privileges)));
  const wanted: MissingPrivilege[] = [
    ...Object.entries(READS).map(([privilege, neededFor]) => ({ privilege, neededFor })),
    ...changes.flatMap((tool) => (CHANGES[tool] ?? []).map((privilege) => ({ privilege, neededFor: tool }))),
  ];
  const missing = wanted.filter(({ privilege }) => !privilege.split(" or ").some((one) => granted.has(one)));
  return { version, account: client.tokenId, missing };
}
