import { isIP } from "node:net";
import * as shapes from "../api/shapes.js";
import type { Client, GuestPlace, Topic } from "../client.js";
import { MEBIBYTE, parseSize } from "./size.js";

export interface Disk {
  /** "scsi0", "rootfs". */
  key: string;
  volume: string;
  /** Absent for a device or folder of the node that is passed through. */
  storage?: string;
  size?: number;
  mountPoint?: string;
  isBackedUp: boolean;
  /** Detached, but still on its storage. */
  isUnused: boolean;
}

export interface Nic {
  key: string;
  mac?: string;
  bridge?: string;
  vlan?: string;
  isDisconnected: boolean;
}

/** What we use of a guest's configuration. Passwords, keys and raw QEMU arguments are left behind. */
export interface GuestConfig {
  name?: string;
  digest?: string;
  uuid?: string;
  os?: string;
  notes?: string;
  /** Per socket. A container without it may use all of its node's. */
  cores?: number;
  sockets: number;
  memory: number;
  /** The least memory that ballooning leaves a VM. */
  balloon?: number;
  disks: Disk[];
  nics: Nic[];
  /** From a container's network settings, or from cloud-init. */
  staticAddresses: string[];
  /** Devices of the node that it is given. */
  devices: string[];
  startsOnBoot: boolean;
  hasAgent: boolean;
  isTemplate: boolean;
  isProtected: boolean;
  isUnprivileged: boolean;
}

export const CONFIGS: Topic<GuestConfig> = { minutes: 2 };
export const REPORTED_ADDRESSES: Topic<string[]> = { minutes: 5 };

const DISK_KEY = /^(?:rootfs|(?:ide|sata|scsi|virtio|efidisk|tpmstate|mp|unused)\d+)$/;
const MAC = /(?:[0-9a-f]{2}:){5}[0-9a-f]{2}/i;

export async function readConfig(client: Client, guest: GuestPlace): Promise<GuestConfig> {
  return parseConfig(await shapes.shaped(shapes.guestConfig, client.guest(guest).config.$get()), guest.type);
}

export function rememberedConfig(client: Client, guest: GuestPlace): Promise<GuestConfig> {
  return client.memory(CONFIGS).get(guest.vmid, () => client.inTurn(() => readConfig(client, guest)));
}

export function parseConfig(raw: Record<string, unknown>, type: GuestPlace["type"]): GuestConfig {
  const text = (key: string): string | undefined => (raw[key] == null ? undefined : String(raw[key]));
  const matching = (pattern: RegExp): [key: string, value: string][] =>
    Object.keys(raw)
      .filter((key) => pattern.test(key))
      .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
      .map((key) => [key, String(raw[key])]);
  const cores = text("cores") ?? (type === "qemu" ? "1" : undefined);
  return {
    name: text("name") ?? text("hostname"),
    digest: text("digest"),
    uuid: propertiesOf(text("smbios1")).uuid,
    os: text("ostype"),
    notes: text("description")?.trim(),
    cores: cores ? Number(cores) : undefined,
    sockets: Number(text("sockets") ?? 1),
    memory: Number(propertiesOf(text("memory"), "current").current ?? 512) * MEBIBYTE,
    balloon: Number(text("balloon")) * MEBIBYTE || undefined,
    disks: matching(DISK_KEY).flatMap(([key, value]) => diskOf(key, value) ?? []),
    nics: matching(/^net\d+$/).map(([key, value]) => nicOf(key, value)),
    staticAddresses: matching(/^(?:net|ipconfig)\d+$/).flatMap(([, value]) => addressesIn(value)),
    devices: matching(/^(?:hostpci|usb|dev)\d+$/).map(([key, value]) => `${key} ${value.split(",")[0]}`),
    startsOnBoot: isOn(text("onboot")),
    hasAgent: isOn(propertiesOf(text("agent"), "enabled").enabled),
    isTemplate: isOn(text("template")),
    isProtected: isOn(text("protection")),
    isUnprivileged: isOn(text("unprivileged")),
  };
}

/** "local:vm-1-disk-0,size=8G": the one value without a name belongs to `mainKey`. */
function propertiesOf(text = "", mainKey = ""): Record<string, string | undefined> {
  const pairs = text
    .split(",")
    .filter(Boolean)
    .map((part) => /^([\w-]+)=(.*)$/.exec(part)?.slice(1) ?? [mainKey, part]);
  return Object.fromEntries(pairs);
}

function isOn(value = ""): boolean {
  return /^(?:1|on|yes|true)$/i.test(value);
}

function diskOf(key: string, value: string): Disk | undefined {
  const { file, volume = file, media, size, mp, backup } = propertiesOf(value, "volume");
  if (!volume || volume === "none" || media === "cdrom") return undefined;
  const storage = /^([\w.-]+):/.exec(volume)?.[1];
  const isUnused = key.startsWith("unused");
  // A container's extra mounts are left out of backups unless asked for, and bind mounts always are.
  const isMount = key.startsWith("mp");
  const isWanted = backup === undefined ? !isMount : isOn(backup);
  const isBackedUp = isWanted && !isUnused && !(isMount && !storage);
  return { key, volume, storage, size: size ? parseSize(size, 1) : undefined, mountPoint: mp, isBackedUp, isUnused };
}

function nicOf(key: string, value: string): Nic {
  const { bridge, tag, link_down } = propertiesOf(value);
  return { key, mac: MAC.exec(value)?.[0].toLowerCase(), bridge, vlan: tag, isDisconnected: isOn(link_down) };
}

function addressesIn(value: string): string[] {
  const { ip = "", ip6 = "" } = propertiesOf(value);
  return [ip, ip6].map((cidr) => cidr.replace(/\/\d+$/, "")).filter((address) => isIP(address));
}

export function cpusOf({ cores, sockets }: GuestConfig): number | undefined {
  return cores && cores * sockets;
}

export function macsOf({ nics }: GuestConfig): string[] {
  return nics.flatMap(({ mac }) => mac ?? []);
}

/** The storages without which the guest cannot run. */
export function storageIdsOf({ disks }: GuestConfig): string[] {
  return [...new Set(disks.flatMap(({ storage, isUnused }) => (storage && !isUnused ? storage : [])))];
}
