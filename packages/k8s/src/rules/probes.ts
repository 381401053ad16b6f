import { some } from "@homelab/mcp-core";
import type { Container, Event, Pod } from "../model/types.js";
import type { Trouble } from "./finding.js";
import { eventsOf, type Observed } from "./observed.js";

export type ProbeKind = "readiness" | "liveness" | "startup";

export function containerEvents(observed: Observed, pod: Pod, { name }: Container): Event[] {
  return eventsOf(observed, pod).filter(({ involvedObject }) => involvedObject.fieldPath?.endsWith(`{${name}}`));
}

export function lastProbeFailure(events: Event[], kind: ProbeKind): Event | undefined {
  return events.find(({ reason, message }) => reason === "Unhealthy" && message?.toLowerCase().startsWith(kind));
}

/** What a probe asks and what it got: "port 8080 refused, container declares 8123". */
export function probeFailure(pod: Pod, container: Container, kind: ProbeKind, event: Event | undefined): Trouble {
  const probe = container[`${kind}Probe`];
  const output = event?.message?.replace(/^\w+ probe (?:failed|errored[^:]*): ?/, "") ?? "";
  const port = probe?.httpGet?.port ?? probe?.tcpSocket?.port ?? probe?.grpc?.port;
  if (port === undefined) return { problem: "command fails", testimony: { pod, words: output } };

  const ports = container.ports ?? [];
  const isDeclared = ports.some(({ name, containerPort }) => port === name || port === containerPort);
  if (typeof port === "string" && !isDeclared) return { problem: `port ${port} is not a port name of the container` };
  const declared = ports.map(({ containerPort }) => String(containerPort));
  const hint = isDeclared || ports.length === 0 ? "" : `, container declares ${some(declared, 3)}`;
  const target = probe?.httpGet ? `GET :${port}${probe.httpGet.path?.split("?")[0] ?? ""}` : `port ${port}`;
  const status = /statuscode: (\d+)/.exec(output)?.[1];
  if (status) return { problem: `${target} returns ${status}` };
  if (output.includes("connection refused")) return { problem: `port ${port} refused${hint}` };
  if (/timeout|deadline exceeded/i.test(output))
    return { problem: `${target} times out after ${probe?.timeoutSeconds ?? 1}s${hint}` };
  return { problem: `${target} fails${hint}`, testimony: { pod, words: output } };
}
