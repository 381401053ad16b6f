import { groupBy, type Identity } from "@homelab/mcp-core";
import * as z from "zod";

const STATES = ["down", "up", "pending", "maintenance"] as const;
export type State = (typeof STATES)[number] | "unknown";

export interface Monitor {
  /** Absent before 2.0. */
  id?: string;
  name: string;
  type: string;
  /** `host` or `host:port`. The rest of a URL often holds a key, so it is never shown. */
  target?: string;
  about: Identity;
  state: State;
  responseMilliseconds?: number;
  /** Ratios by window: "1d", "30d", "365d". */
  uptime: Record<string, number | undefined>;
  certificateDays?: number;
  isCertificateValid?: boolean;
  /** Changes of state that a status page still shows, oldest first. */
  turns?: { time: number; state: State }[];
}

export interface Metrics {
  monitors: Monitor[];
  version?: string;
}

const families = z.array(
  z.object({
    name: z.string(),
    metrics: z.array(z.object({ value: z.string().optional(), labels: z.record(z.string(), z.string()).default({}) })),
  }),
);

type Labels = Record<string, string | undefined>;
interface Sample {
  metric: string;
  labels: Labels;
  value: number;
}

export function stateOf(status: number): State {
  return STATES[status] ?? "unknown";
}

/** Undefined if the text is not Uptime Kuma's. */
export async function parseMetrics(text: string): Promise<Metrics | undefined> {
  // Kuma declares its gauges even while it has no monitor.
  if (!/^# TYPE monitor_status /m.test(text)) return undefined;
  // @ts-expect-error -- it has no types
  const { default: parse } = await import("parse-prometheus-text-format");
  const samples = families
    .parse(parse(`${text}\n`))
    .flatMap(({ name, metrics }) =>
      metrics.map(({ labels, value }): Sample => ({ metric: name, labels, value: Number(value) })),
    );
  const ofMonitors = samples.filter(({ labels }) => labels.monitor_name !== undefined);
  return {
    monitors: [...groupBy(ofMonitors, ({ labels }) => keyOf(labels)).values()].flatMap(monitorOf),
    version: samples.find(({ metric }) => metric === "app_version")?.labels.version,
  };
}

/** Before 2.0 there is no id, and names may repeat. */
function keyOf({
  monitor_id,
  monitor_name,
  monitor_type,
  monitor_url,
  monitor_hostname,
  monitor_port,
}: Labels): string {
  return monitor_id ?? JSON.stringify([monitor_name, monitor_type, monitor_url, monitor_hostname, monitor_port]);
}

function monitorOf(samples: Sample[]): Monitor[] {
  // An edited monitor may leave its old series behind, ahead of the new ones.
  const latest = (metric: string): Sample | undefined => samples.findLast((sample) => sample.metric === metric);
  const status = latest("monitor_status");
  if (!status) return [];
  const { monitor_id: id, monitor_name: name = "", monitor_type: type = "" } = status.labels;
  const response = latest("monitor_response_time")?.value ?? -1;
  const validity = latest("monitor_cert_is_valid");
  const ratios = samples.filter(({ metric }) => metric === "monitor_uptime_ratio");
  const monitor = {
    id,
    name,
    type,
    ...targetOf(type, status.labels),
    state: stateOf(status.value),
    responseMilliseconds: response >= 0 ? response : undefined,
    uptime: Object.fromEntries(ratios.map(({ labels, value }) => [labels.window, value])),
    certificateDays: latest("monitor_cert_days_remaining")?.value,
    isCertificateValid: validity && validity.value === 1,
  };
  return [monitor];
}

const URL_TYPES = /^(?:http|keyword|json-query|real-browser|websocket-upgrade)$/;
const HOST_TYPES = /^(?:ping|tailscale-ping|dns)$/;
const PORT_TYPES = /^(?:port|mqtt|steam|gamedig|radius|smtp|snmp|sip-options)$/;

/** A monitor keeps the fields of every type that it ever had, so only its present type's are read. */
function targetOf(type: string, labels: Labels): Pick<Monitor, "target" | "about"> {
  const [address, host, port] = [labels.monitor_url, labels.monitor_hostname, labels.monitor_port].map((value) =>
    value === "null" || value === "undefined" ? undefined : value,
  );
  if (URL_TYPES.test(type) && address && URL.canParse(address)) {
    const url = new URL(address);
    const [, firstSegment] = url.pathname.split("/");
    const endpoint = `${url.hostname}:${url.port || (url.protocol === "https:" ? 443 : 80)}`;
    // On a usual port, a name may be a proxy's for any app; only a port or an address says where something listens.
    const isDirect = url.port !== "" || /^[\d.]+$|^\[/.test(url.hostname);
    const about = {
      url: [`${url.host}/${firstSegment}`, url.host],
      endpoint: isDirect ? endpoint : undefined,
      host: url.hostname,
    };
    return { target: url.host, about };
  }
  if (PORT_TYPES.test(type) && host && port)
    return { target: `${host}:${port}`, about: { endpoint: `${host}:${port}`, host } };
  // A DNS monitor's host is the name that it looks up, not something that it reaches.
  return HOST_TYPES.test(type) ? { target: host, about: type === "dns" ? {} : { host } } : { about: {} };
}
