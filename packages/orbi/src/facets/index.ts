import { ago, callOf, count, type Entity, type Facets, type Finding } from "@homelab/mcp-core";
import type { OrbiClient } from "../client.js";
import { type Device, nameOf } from "../network.js";

const ROUTER = "orbi:router";
/** A reading older than this is shown with its age. */
const STILL_NOW = 120_000;

export const facets: Facets<OrbiClient> = {
  async health({ client }) {
    const [internet, { network, failure }] = await Promise.all([client.internet(), client.memory.recent()]);
    const when = Date.now() - network.readAt > STILL_NOW ? ` ${ago(network.readAt)}` : "";
    const outage: Finding = {
      subject: "router (Orbi)",
      problem: "no internet connection",
      severity: "critical",
      about: { ref: ROUTER },
      next: "orbi_status",
    };
    const lost = network.satellites
      .filter(({ isOnline }) => !isOnline)
      .map((satellite): Finding => ({
        subject: `satellite ${nameOf(satellite)} (Orbi)`,
        problem: `offline${when && ` when read${when}`}`,
        severity: "warning",
        about: { ref: refOf(satellite) },
        next: "orbi_status",
      }));
    return {
      counts: [`${count(network.devices.length, "device")}${when}`],
      findings: internet === "down" ? [outage, ...lost] : lost,
      gaps: [
        ...(internet ? [] : ["the internet connection (this firmware does not say)"]),
        ...(failure ? [`devices and satellites now (${failure})`] : []),
      ],
    };
  },

  async inventory({ client }) {
    const { network } = await client.memory.recent();
    const router: Entity = {
      ref: ROUTER,
      kind: "router",
      name: "router",
      layer: "device",
      identity: { host: client.host },
      next: "orbi_status",
    };
    const satellites = network.satellites.map((satellite): Entity => ({
      ...entityOf(satellite),
      kind: "satellite",
      state: satellite.isOnline ? "online" : "offline",
      isDown: !satellite.isOnline,
      next: "orbi_status",
    }));
    return [router, ...satellites, ...network.devices.map(entityOf)];
  },

  async addresses({ client }) {
    const { network } = await client.memory.recent();
    const present = [...network.satellites.filter(({ isOnline }) => isOnline), ...network.devices];
    return present.flatMap(({ ip, name }) => (ip && name ? { address: ip, name } : []));
  },
};

function refOf({ mac }: Device): string {
  return `orbi:device/${mac}`;
}

/** Without a host name: many devices share one, and any guest can claim a server's. */
function entityOf(device: Device): Entity {
  return {
    ref: refOf(device),
    kind: "network device",
    name: nameOf(device),
    state: device.connection,
    layer: "device",
    identity: { mac: device.mac, ip: device.ip },
    next: callOf("orbi_devices", { search: device.mac }),
  };
}
