import { some } from "@homelab/mcp-core";
import { eventMessage, eventTime } from "../model/objects.js";
import type { Container, Event, Pod } from "../model/types.js";
import type { ContainerRule, Trouble } from "./finding.js";
import { execFailure } from "./messages.js";
import { eventsOf, MINUTE, type Observed } from "./observed.js";

export type ProbeKind = "readiness" | "liveness" | "startup";

export function containerEvents(observed: Observed, pod: Pod, { name }: Container): Event[] {
  return eventsOf(observed, pod).filter(({ involvedObject }) => involvedObject.fieldPath?.endsWith(`{${name}}`));
}

export function lastProbeFailure(events: Event[], kind: ProbeKind): Event | undefined {
  return events.find((event) => event.reason === "Unhealthy" && eventMessage(event).toLowerCase().startsWith(kind));
}

/** The kubelet drops most repeats of an event, so the latest may be this old. */
const STILL_FAILING = 30 * MINUTE;

/** The kubelet discards the result of a probe that it cannot run, so such a probe never passes and never kills. */
export function unrunnableProbe(kind: "liveness" | "startup"): ContainerRule {
  return (observed, pod, container, status) => {
    if (!status.state?.running || (kind === "startup" && status.started)) return undefined;
    const failure = lastProbeFailure(containerEvents(observed, pod, container), kind);
    if (!failure?.message?.includes("probe errored") || observed.now - eventTime(failure) > STILL_FAILING)
      return undefined;
    const { problem } = probeFailure(pod, container, kind, failure);
    // Any other error passes, as when a container stops during its probe.
    const isLasting = execFailure(failure.message) !== undefined || failure.message.includes("strconv.Atoi");
    const effect = kind === "startup" ? "it never becomes ready" : "a hang would go unnoticed";
    return isLasting ? { problem: `${kind} probe cannot run, so ${effect}: ${problem}` } : undefined;
  };
}

/** What a probe asks and what it got: "port 8080 refused, container declares 8123". */
export function probeFailure(pod: Pod, container: Container, kind: ProbeKind, event: Event | undefined): Trouble {
  const probe = container[`${kind}Probe`];
  const output = event ? eventMessage(event).replace(/^\w+ probe (?:failed|errored[^:]*): ?/, "") : "";
  const cannotRun = execFailure(output);
  if (cannotRun) return { problem: cannotRun };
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
