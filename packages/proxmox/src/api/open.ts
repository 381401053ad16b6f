// The only file that imports proxmox-api, which is GPL-3.0 and stays outside every bundle.
import type { Proxmox } from "proxmox-api";
import type { Transport } from "./transport.js";

export type Api = Proxmox.Api;
export type NodeApi = ReturnType<Api["nodes"]["$"]>;
export type VmApi = ReturnType<NodeApi["qemu"]["$"]>;
export type ContainerApi = ReturnType<NodeApi["lxc"]["$"]>;

export async function openApi(transport: Transport): Promise<Api> {
  const { proxmoxApi } = await import("proxmox-api");
  return proxmoxApi(transport);
}
