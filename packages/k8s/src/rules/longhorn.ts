import { duration } from "@homelab/mcp-core";
import { conditionOf } from "../model/objects.js";
import { critical, saying, type Suspicion, warning } from "./finding.js";
import { type Observed, since } from "./observed.js";

/** A detached volume reports its robustness as unknown, which is no fault. */
export function longhornFindings(observed: Observed): Suspicion[] {
  return observed.longhornVolumes.flatMap((volume) => {
    const { robustness, lastDegradedAt, kubernetesStatus: { namespace, pvcName } = {} } = volume.status ?? {};
    const scheduled = conditionOf(volume, "Scheduled");
    const unplaced = scheduled?.status === "False" ? scheduled.message || scheduled.reason : undefined;
    const subject = pvcName ? { subject: `${namespace}/${pvcName} (Longhorn volume)` } : {};
    if (robustness === "faulted")
      return { ...critical(volume, saying("faulted, no healthy replica", unplaced)), ...subject };
    if (robustness !== "degraded")
      return unplaced ? { ...warning(volume, saying("cannot place a replica", unplaced)), ...subject } : [];
    const length = lastDegradedAt ? ` ${duration(since(observed, lastDegradedAt))}` : "";
    const problem = `degraded${length}, fewer than ${volume.spec?.numberOfReplicas} healthy replicas`;
    return { ...warning(volume, saying(problem, unplaced)), ...subject };
  });
}
