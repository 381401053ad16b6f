import { bytes, count, isLabError, type Row } from "@homelab/mcp-core";
import { accessPointOf, nameOf, type Network } from "../network.js";
import type { Action } from "../soap/session.js";
import type { Reply } from "../soap/xml.js";
import { readTool, SLOW_ROUTER } from "./define.js";

const PERIODS = { Today: "today", Yesterday: "yesterday", Month: "this month", LastMonth: "last month" };

export const status = readTool({
  name: "orbi_status",
  description: "The router: internet connection, satellites, load and traffic.",
  keywords: "netgear wifi mesh wan is the internet down public ip firmware bandwidth data usage backhaul",
  input: {},
  timeout: SLOW_ROUTER,
  async run(_, { client }) {
    const network = await client.memory.fresh();
    const gaps = network.knowsMissing ? [] : ["satellites that are offline (this firmware does not list them)"];
    const optional = (what: string, action: Action): Promise<Reply | undefined> =>
      client.session.callIfSupported(action).catch((error: unknown) => {
        if (!isLabError(error)) throw error;
        gaps.push(`${what} (${error.message})`);
        return undefined;
      });
    const internet = await client.internet();
    const info = await optional("model", "DeviceInfo#GetInfo");
    const link = await optional("WAN link", "WANEthernetLinkConfig#GetEthernetLinkStatus");
    const wan = await optional("WAN address", "WANIPConnection#GetInfo");
    const load = await optional("load", "DeviceInfo#GetSystemInfo");
    const meter = await optional("traffic", "DeviceConfig#GetTrafficMeterStatistics");

    const [cpu, memory] = [load?.text("NewCPUUtilization"), load?.text("NewMemoryUtilization")];
    const online = network.satellites.filter(({ isOnline }) => isOnline);
    const satellites =
      network.satellites.length > 0 ? `, satellites ${online.length}/${network.satellites.length} online` : "";
    const facts = {
      router: info && `${info.text("ModelName")}, firmware ${info.text("Firmwareversion")}`,
      "WAN link": link?.text("NewEthernetLinkStatus")?.toLowerCase(),
      "WAN address": wan?.text("NewExternalIPAddress"),
      load: cpu && `CPU ${cpu}%, memory ${memory}%`,
      traffic: meter && describeTraffic(meter),
    };
    return {
      summary: `Internet ${internet ?? "unknown"}, ${count(network.devices.length, "device")}${satellites}.`,
      sections: [
        { facts },
        { rows: satelliteRows(network) },
        { lines: gaps.length > 0 ? [`Not checked: ${gaps.join("; ")}.`] : [] },
      ],
    };
  },
});

function satelliteRows(network: Network): Row[] {
  return network.satellites.map((satellite) => ({
    satellite: nameOf(satellite),
    backhaul: satellite.isOnline ? satellite.connection : "offline",
    to: accessPointOf(satellite, network),
    signal: satellite.signal,
    devices: network.devices.filter(({ via }) => via === satellite.mac).length,
  }));
}

function describeTraffic(meter: Reply): string {
  // In megabytes, with thousands separators; longer periods are "total/daily average".
  const total = (field: string): number =>
    Number.parseFloat(meter.text(field)?.replaceAll(",", "") ?? "") * 2 ** 20 || 0;
  const periods = Object.entries(PERIODS).flatMap(([period, words]) => {
    const [down, up] = [total(`New${period}Download`), total(`New${period}Upload`)];
    return down + up > 0 ? `${words} ${bytes(down)} down, ${bytes(up)} up` : [];
  });
  return periods.join("; ") || "none counted; the traffic meter is probably off";
}
