import { conditionOf } from "../model/objects.js";
import { absent, saying, type Suspicion, warning } from "./finding.js";
import { innermost } from "./messages.js";
import { type Kinds, MINUTE, type Observed, since, within } from "./observed.js";

export function autoscalerFindings(observed: Observed): Suspicion[] {
  return observed.autoscalers.flatMap((autoscaler) => {
    const problem = problemOf(observed, autoscaler);
    return problem ? warning(autoscaler, problem) : [];
  });
}

function problemOf(observed: Observed, autoscaler: Kinds["autoscalers"]): string | undefined {
  const failing = [conditionOf(autoscaler, "AbleToScale"), conditionOf(autoscaler, "ScalingActive")].find(
    (condition) => condition?.status === "False" && condition.reason !== "ScalingDisabled",
  );
  if (!failing) return undefined;
  const { message = "", reason, lastTransitionTime } = failing;
  const { kind = "", name = "" } = autoscaler.spec?.scaleTargetRef ?? {};
  if (reason === "FailedGetScale" && message.endsWith("not found")) {
    const others = kind === "Deployment" ? within(observed.deployments, autoscaler.metadata.namespace) : [];
    return `cannot scale; ${absent(kind, name, others)}`;
  }
  if (message.includes("(get pods.metrics.k8s.io)"))
    return "cannot scale; the metrics API (metrics-server) is not answering";
  const [, resource, container] = /missing request for (\S+)(?: in container (\S+))?/.exec(message) ?? [];
  if (resource) return `cannot scale; ${container ? `container ${container}` : name} has no ${resource} request`;
  // New pods have no metrics for their first minute or so.
  const isWarmingUp = failing.type === "ScalingActive" && since(observed, lastTransitionTime) < 2 * MINUTE;
  return isWarmingUp ? undefined : saying("cannot scale", innermost(message));
}
