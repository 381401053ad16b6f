import { isIP } from "node:net";
import { bytes, FULL, type Identity, NEARLY_FULL, percent } from "@homelab/mcp-core";
import type * as z from "zod";
import * as shapes from "../api/shapes.js";
import type { Client, Topic } from "../client.js";
import type { Storage } from "./cluster.js";

export type StorageConfig = z.output<typeof shapes.storageConfigs>[number];

const STORAGE_CONFIGS: Topic<StorageConfig[]> = { minutes: 5 };
/** These hand out all their space in advance, so being full stops no guest. */
const THICK_TYPES = ["lvm", "iscsi", "iscsidirect"];

export function readStorageConfigs(client: Client): Promise<StorageConfig[]> {
  return client.memory(STORAGE_CONFIGS).get("", () => shapes.shaped(shapes.storageConfigs, client.api.storage.$get()));
}

export function configOf({ id }: Storage, configs: StorageConfig[] = []): StorageConfig | undefined {
  return configs.find(({ storage }) => storage === id);
}

/** The machine that serves an NFS, CIFS, iSCSI or backup server storage. */
export function serverOf(config?: StorageConfig): Pick<Identity, "ip" | "host"> | undefined {
  const address = config?.server ?? config?.portal;
  if (!address) return undefined;
  const server = isIP(address) ? address : address.replace(/:\d+$/, "").replace(/^\[|\]$/g, "");
  return isIP(server) ? { ip: server } : { host: server };
}

export function troubleOf(storage: Storage): { problem: string; isCritical: boolean } | undefined {
  const { state, used, total } = storage;
  if (state === "inactive") {
    const holdsGuests = storage.content.includes("images") || storage.content.includes("rootdir");
    return {
      problem: storage.isShared ? `inactive on ${storage.nodes.join(", ")}` : "inactive",
      isCritical: holdsGuests,
    };
  }
  if (state !== "active" || total === 0 || used / total < NEARLY_FULL || THICK_TYPES.includes(storage.type))
    return undefined;
  const problem = `${percent(used, total)} full, ${bytes(Math.max(0, total - used))} of ${bytes(total)} free`;
  return { problem, isCritical: used / total >= FULL };
}

/** What the token may see on it, largest first. */
export async function readVolumes(client: Client, storage: Storage): Promise<z.output<typeof shapes.volumes>> {
  const { content } = client.node(storage.nodes[0]).storage.$(storage.id);
  const volumes = await shapes.shaped(shapes.volumes, content.$get());
  return volumes.sort((a, b) => (b.used ?? b.size ?? 0) - (a.used ?? a.size ?? 0));
}
