import { clip } from "@homelab/mcp-core";
import * as z from "zod";
import type { Session } from "./soap/session.js";
import type { Fields } from "./soap/xml.js";

const text = z.string().optional();
const device = z.object({
  mac: z.string(),
  ip: text,
  name: text,
  /** "wired", "5GHz". For a satellite, its backhaul. */
  connection: text,
  /** The MAC address of the router or satellite that it is connected to. */
  via: text,
  /** On the router's own scale, which is not dBm. */
  signal: text,
  megabits: text,
  isBlocked: z.boolean().optional(),
});

export const network = z.object({
  readAt: z.number(),
  devices: z.array(device),
  satellites: z.array(device.extend({ isOnline: z.boolean() })),
  /** False where the firmware does not list satellites that are offline. */
  knowsMissing: z.boolean(),
});

export type Device = z.output<typeof device>;
export type Network = z.output<typeof network>;

export async function readNetwork(session: Session): Promise<Network> {
  const devices = await readDevices(session);
  const listed = (await session.callIfSupported("DeviceInfo#GetAllSatellites"))?.records().map(deviceOf) ?? [];
  const missing = (await session.callIfSupported("DeviceInfo#GetMissingSatellites"))?.records().map(deviceOf);
  const online = listed.filter(({ mac }) => !missing?.some((lost) => lost.mac === mac));
  return {
    readAt: Date.now(),
    // Some firmware lists satellites as devices too.
    devices: devices.filter(({ mac }) => !listed.some((satellite) => satellite.mac === mac)),
    satellites: [
      ...(missing ?? []).map((satellite) => ({ ...satellite, isOnline: false })),
      ...online.map((satellite) => ({ ...satellite, isOnline: true })),
    ],
    knowsMissing: missing !== undefined,
  };
}

async function readDevices(session: Session): Promise<Device[]> {
  const reply = await session.callIfSupported("DeviceInfo#GetAttachDevice2");
  if (reply) return reply.records().map(deviceOf);
  const packed = (await session.call("DeviceInfo#GetAttachDevice")).text("NewAttachDevice") ?? "";
  // A count, then rows of four to eight fields. A name may itself hold either separator.
  const rows = packed.split(/@(?=\d+;)/).slice(1);
  return rows.flatMap((row) => {
    const [, IP, Name, MAC, rest = ""] = /^\d+;([^;]*);(.*);((?:\w\w:){5}\w\w)(.*)$/s.exec(row) ?? [];
    const [, ConnectionType, Linkspeed, SignalStrength, AllowOrBlock] = rest.split(";");
    return MAC ? deviceOf({ IP, Name, MAC, ConnectionType, Linkspeed, SignalStrength, AllowOrBlock }) : [];
  });
}

function deviceOf(fields: Fields): Device {
  const known = (value?: string): string | undefined =>
    /^(?:|-+|n\/a|<?unknown>?|0\.0\.0\.0|0)$/i.test(value ?? "") ? undefined : value;
  const name = known(fields.Name ?? fields.DeviceName);
  const connection = known(fields.ConnectionType ?? fields.BHConnType);
  const isWireless = connection !== "wired";
  return {
    mac: fields.MAC?.toLowerCase() ?? "",
    ip: known(fields.IP),
    // Any guest chooses its own name.
    name: name && clip(name, 40),
    connection,
    via: known(fields.ConnAPMAC ?? fields.ParentMac)?.toLowerCase(),
    signal: isWireless ? known(fields.SignalStrength) : undefined,
    megabits: isWireless ? known(fields.Linkspeed) : undefined,
    isBlocked: fields.AllowOrBlock === "Block" || undefined,
  };
}

export function nameOf({ name, mac }: Device): string {
  return name ?? mac;
}

export function accessPointOf({ via }: Device, { satellites }: Network): string | undefined {
  const satellite = satellites.find(({ mac }) => mac === via);
  if (satellite) return nameOf(satellite);
  return via && "router";
}
