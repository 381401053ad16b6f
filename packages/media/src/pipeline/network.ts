import { bytes, count } from "@homelab/mcp-core";
import { longList } from "../apps/ask.js";
import type { Gluetun, Tunnel } from "../apps/gluetun.js";
import type { Qbittorrent, Transfers } from "../apps/qbittorrent.js";
import { named } from "../apps/text.js";
import { finding, type Report, spaceFindings } from "./report.js";

export type VpnReport = Report & Tunnel;
export type ClientReport = Report & Transfers & { listenPort: number };

export async function examineGluetun(app: Gluetun): Promise<VpnReport> {
  const tunnel = await app.tunnel();
  const { status, exit, ports = [] } = tunnel;
  const facts = [`VPN ${named(status)}`];
  if (status !== "running")
    return { ...tunnel, app, facts, findings: [finding(app, "critical", `VPN is ${named(status)}`)] };

  // "running" only means that the VPN program runs. An exit address shows that traffic has passed.
  if (exit?.public_ip) facts.push(`exit ${exit.public_ip}${exit.country ? ` in ${named(exit.country)}` : ""}`);
  else facts.push(`tunnel unconfirmed: ${exit ? "it knows no public IP" : "its public IP may not be read"}`);
  if (ports.length > 0) facts.push(`forwards port ${ports.join(", ")}`);
  return { ...tunnel, app, facts, findings: [] };
}

export async function examineQbittorrent(app: Qbittorrent): Promise<ClientReport> {
  const asked = app.version();
  const [version, transfers, listenPort] = await Promise.all([
    asked,
    longList(app, "torrents", asked, () => app.transfers()),
    app.listenPort(),
  ]);
  const { state, torrents } = transfers;
  const facts = [
    count(torrents.length, "torrent"),
    `down ${bytes(state.dl_info_speed)}/s`,
    `up ${bytes(state.up_info_speed)}/s`,
  ];
  const findings = [];
  if (state.use_alt_speed_limits) facts.push("alternative speed limits on");
  if (state.connection_status === "firewalled") facts.push("no incoming connections");
  if (state.connection_status === "disconnected")
    findings.push(finding(app, "critical", "disconnected: it listens on no network interface"));
  // It says 0 or -1 until it has measured, and for a folder that does not exist yet.
  const free = state.free_space_on_disk ?? 0;
  if (free > 0) {
    facts.push(`${bytes(free)} free`);
    findings.push(...spaceFindings(app, "its download folder", free));
  }
  return { ...transfers, app, version, facts, findings, listenPort };
}

/** What only shows when the client is held against its VPN. */
export function compareWithVpn(client: ClientReport, { status, exit, ports = [] }: VpnReport): ClientReport {
  // Being disconnected is then the kill switch at work, and no second fault.
  if (status !== "running")
    return { ...client, findings: client.findings.filter(({ problem }) => !problem.startsWith("disconnected")) };
  const findings = [...client.findings];
  if (ports.length > 0 && !ports.includes(client.listenPort)) {
    const problem = `listens on port ${client.listenPort}, but the VPN forwards ${ports.join(", ")}`;
    findings.push(finding(client.app, "warning", problem));
  }
  // No finding, since some providers use several exits and the client's figure may be old.
  const seenAs = client.state.last_external_address_v4;
  const differs = seenAs && exit?.public_ip.includes(".") && seenAs !== exit.public_ip;
  const notes = differs
    ? [`peers last saw it as ${seenAs}, not the VPN's exit; if that is your own address, it leaks`]
    : [];
  return { ...client, findings, notes };
}
