import { duration } from "@homelab/mcp-core";
import { conditionOf, containersOf } from "../model/objects.js";
import { containerStatuses } from "../model/pod-status.js";
import type { Container, Pod } from "../model/types.js";
import { crashOf } from "./crashes.js";
import type { ContainerRule, Trouble } from "./finding.js";
import { pullFailure, startFailure } from "./messages.js";
import { MINUTE, type Observed, SECOND, since, warningsOf } from "./observed.js";
import { containerEvents, lastProbeFailure, probeFailure, unrunnableProbe } from "./probes.js";

/** How long a container may take to become ready, beyond its probe's own delay. */
const STARTING = MINUTE;
const INITIALISING = 5 * MINUTE;
const ORDINARY_WAITS = ["ContainerCreating", "PodInitializing", "CrashLoopBackOff"];

/** The first container of a pod that a rule objects to, named if there are several. */
export function firstContainerTrouble(observed: Observed, pod: Pod, rule: ContainerRule): Trouble | undefined {
  const containers = containersOf(pod.spec);
  for (const status of containerStatuses(pod)) {
    const container = containers.find(({ name }) => name === status.name);
    const trouble = container && rule(observed, pod, container, status);
    if (trouble) return { ...trouble, problem: labelOf(pod, container) + trouble.problem };
  }
  return undefined;
}

/** A container that is not ready is often only waiting for one that cannot start, so those come first. */
export function containerTrouble(observed: Observed, pod: Pod): Trouble | undefined {
  return (
    firstContainerTrouble(observed, pod, cannotStart) ??
    firstContainerTrouble(observed, pod, crashOf) ??
    firstContainerTrouble(observed, pod, unrunnableProbe("startup")) ??
    firstContainerTrouble(observed, pod, notReady)
  );
}

function labelOf({ spec }: Pod, container: Container): string {
  if (spec?.initContainers?.includes(container)) {
    return `${container.restartPolicy === "Always" ? "sidecar" : "init container"} ${container.name}: `;
  }
  return spec?.containers.length === 1 ? "" : `container ${container.name}: `;
}

const cannotStart: ContainerRule = (observed, pod, container, { state }) => {
  const { reason, message } = state?.waiting ?? {};
  if (!reason || ORDINARY_WAITS.includes(reason)) return undefined;
  const image = container.image ?? "";
  if (reason === "InvalidImageName") return { problem: `invalid image name ${image}` };
  if (reason === "ErrImageNeverPull")
    return { problem: `image ${image} is not on the node, and imagePullPolicy is Never` };
  if (reason === "PostStartHookError")
    return { problem: "its postStart hook fails", testimony: { pod, words: message } };
  if (reason !== "ErrImagePull" && reason !== "ImagePullBackOff") return { problem: startFailure(reason, message) };

  // While backing off, kubelets before 1.32 give the reason in an event only.
  const warnings = warningsOf(observed, pod);
  const attempt = warnings.find((event) => event.message?.startsWith(`Failed to pull image "${image}"`));
  const secrets = warnings.find((event) => event.reason === "FailedToRetrieveImagePullSecret");
  const hint = secrets ? `; pull Secret ${/\((.*?)\)/.exec(secrets.message ?? "")?.[1]} is missing` : "";
  return { problem: pullFailure(image, attempt?.message ?? message) + hint };
};

const notReady: ContainerRule = (observed, pod, container, { state, ready, started }) => {
  if (!state?.running) return undefined;
  const running = since(observed, state.running.startedAt);
  if (pod.spec?.initContainers?.includes(container) && container.restartPolicy !== "Always") {
    // One that does work, such as a migration, may be slow. One that only waits for something should not be.
    const script = [container.name, ...(container.command ?? []), ...(container.args ?? [])].join(" ");
    if (running < (/\b(?:wait|until)\b/.test(script) ? STARTING : INITIALISING)) return undefined;
    const id = `${pod.metadata.uid}/${container.name}/running ${Math.floor(running / MINUTE)}`;
    const run = { container: container.name, isPrevious: false, id };
    return { problem: `still running after ${duration(running)}`, testimony: { pod, run } };
  }
  // Until a startup probe passes or gives up, the container is starting by its own definition.
  if (ready || !container.readinessProbe || (container.startupProbe && !started)) return undefined;
  const unready = since(observed, conditionOf(pod, "ContainersReady")?.lastTransitionTime);
  const wasReady = unready < running - 5 * SECOND;
  if (!wasReady && running < STARTING + (container.readinessProbe.initialDelaySeconds ?? 0) * SECOND) return undefined;
  const failure = lastProbeFailure(containerEvents(observed, pod, container), "readiness");
  const trouble = probeFailure(pod, container, "readiness", failure);
  return { ...trouble, problem: `not ready; probe ${trouble.problem}` };
};
