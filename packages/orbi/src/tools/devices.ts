import { findAll, list } from "@homelab/mcp-core";
import * as z from "zod";
import { accessPointOf, type Device } from "../network.js";
import { readTool, SLOW_ROUTER } from "./define.js";

export const devices = readTool({
  name: "orbi_devices",
  description: "Devices on the network, with their addresses and how they are connected.",
  keywords: "netgear router wifi lan clients who is connected attached ip mac address signal phone laptop",
  input: { search: z.string().optional().describe('Name, IP, MAC, satellite, "wired" or "wifi"') },
  timeout: SLOW_ROUTER,
  async run({ search }, { client }) {
    const network = await client.memory.fresh();
    const namesOf = (device: Device): (string | undefined)[] => [
      device.name,
      device.ip,
      device.mac,
      device.mac.replaceAll(":", "-"),
      device.connection,
      device.connection && device.connection !== "wired" ? "wifi" : undefined,
      accessPointOf(device, network),
    ];
    const found = search
      ? findAll(search, network.devices, { what: "connected device", names: namesOf })
      : network.devices;
    return list(
      search ? `connected devices matching ${search}` : "connected devices",
      found.toSorted((a, b) => (a.ip ?? "").localeCompare(b.ip ?? "", "en", { numeric: true })),
      (device) => ({
        device: device.name,
        ip: device.ip,
        // It is long, and of use only for a device that is asked about or has no name.
        mac: search || !device.name ? device.mac : undefined,
        link: [device.connection, device.megabits && `${device.megabits}Mbit/s`].filter(Boolean).join(" "),
        signal: device.signal,
        via: accessPointOf(device, network),
        blocked: device.isBlocked,
      }),
      { group: { by: "connection", of: ({ connection }) => connection ?? "unknown" }, few: 80 },
    );
  },
});
