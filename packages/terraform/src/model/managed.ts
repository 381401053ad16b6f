import { isRecord } from "@homelab/mcp-core";

/** A resource as the lab's other systems know it. */
export interface Managed {
  ref: string;
  /** What people call it. */
  name: string;
  /** "guest 101", "container pihole". */
  label: string;
}

const PROXMOX_GUEST = /^proxmox_(?:virtual_environment_(?:vm2?|cloned_vm|container)|vm|vm_qemu|lxc(?:_guest)?)$/;

export function managedBy(type: string, values: unknown): Managed | undefined {
  if (!isRecord(values)) return undefined;
  if (PROXMOX_GUEST.test(type)) return proxmoxGuest(values);
  const dockerKind = /^docker_(container|volume)$/.exec(type)?.[1];
  if (dockerKind && typeof values.name === "string")
    return { ref: `docker:${dockerKind}/${values.name}`, name: values.name, label: `${dockerKind} ${values.name}` };
  if (type === "kubectl_manifest") return kubernetesObject(values.kind, values);
  if (type === "kubernetes_manifest" && isRecord(values.manifest))
    return kubernetesObject(values.manifest.kind, values.manifest.metadata);
  if (type.startsWith("kubernetes_")) return kubernetesObject(kindOf(type), firstBlock(values.metadata));
  return undefined;
}

/** bpg has `vm_id`. Telmate has `vmid`, which is 0 if Proxmox chose it, and an id such as `pve1/qemu/101`. */
function proxmoxGuest(values: Record<string, unknown>): Managed | undefined {
  const candidates = [values.vm_id, values.vmid, String(values.id).split("/").at(-1)];
  const vmid = candidates.map(Number).find((id) => id > 0);
  if (!vmid) return undefined;
  const name = values.name || values.hostname || firstBlock(values.initialization)?.hostname || vmid;
  return { ref: `proxmox:guest/${vmid}`, name: String(name), label: `guest ${vmid}` };
}

function kubernetesObject(kind: unknown, metadata: unknown): Managed | undefined {
  if (typeof kind !== "string" || !isRecord(metadata) || typeof metadata.name !== "string") return undefined;
  const path = metadata.namespace ? `${metadata.namespace}/${metadata.name}` : metadata.name;
  return { ref: `k8s:${kind}/${path}`, name: path, label: `${kind} ${path}` };
}

/** `kubernetes_stateful_set_v1` gives `StatefulSet`. */
function kindOf(type: string): string {
  const words = type.replace(/^kubernetes_|_v\d\w*$/g, "").replace("daemonset", "daemon_set");
  return words.replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase());
}

function firstBlock(blocks: unknown): Record<string, unknown> | undefined {
  return Array.isArray(blocks) && isRecord(blocks[0]) ? blocks[0] : undefined;
}
