import { bytes, didYouMean, duration, FULL, NEARLY_FULL, percent } from "@homelab/mcp-core";
import { conditionOf, podSpecOf } from "../model/objects.js";
import type { KubeletSummary, KubeObject, Pod } from "../model/types.js";
import { absent, critical, saying, type Suspicion, type Trouble, warning } from "./finding.js";
import { innermost } from "./messages.js";
import { isMissing, type Kinds, MINUTE, named, type Observed, since, warningsOf, within } from "./observed.js";

type Claim = Kinds["claims"];

const PROVISIONING = MINUTE;

/** The claims that a pod or a workload's template mounts. */
export function claimsOf(
  observed: Observed,
  user: KubeObject,
): { name: string; claim?: Claim; volume?: Kinds["volumes"] }[] {
  return (podSpecOf(user)?.volumes ?? []).flatMap(({ persistentVolumeClaim, ephemeral, name: volumeName }) => {
    const name = ephemeral ? `${user.metadata.name}-${volumeName}` : persistentVolumeClaim?.claimName;
    if (!name) return [];
    const claim = named(observed.claims, name, user.metadata.namespace);
    return { name, claim, volume: named(observed.volumes, claim?.spec?.volumeName) };
  });
}

/** The claim that keeps a pod from starting. */
export function claimTroubleOf(observed: Observed, pod: Pod): Trouble | undefined {
  const { namespace } = pod.metadata;
  for (const { name, claim } of claimsOf(observed, pod)) {
    if (isMissing(observed, "claims", name, namespace))
      return { problem: absent("claim", name, within(observed.claims, namespace)) };
    const problem = claim && (claim.metadata.deletionTimestamp ? "is being deleted" : bindingProblem(observed, claim));
    if (problem) return { problem: `claim ${name} ${problem}`, culprit: claim };
  }
  return undefined;
}

export function claimFindings(observed: Observed): Suspicion[] {
  const claims = observed.claims.flatMap((claim) => {
    const problem = bindingProblem(observed, claim);
    if (problem)
      return claim.status?.phase === "Lost" ? critical(claim, problem) : warning(claim, `pending; ${problem}`);
    const resize = conditionOf(claim, "ControllerResizeError") ?? conditionOf(claim, "NodeResizeError");
    return resize ? warning(claim, saying("cannot be resized", resize.message)) : [];
  });
  const failed = observed.volumes.filter(({ status }) => status?.phase === "Failed");
  return [...claims, ...failed.map((volume) => warning(volume, saying("failed", volume.status?.message)))];
}

function bindingProblem(observed: Observed, claim: Claim): string | undefined {
  const { storageClassName: className, volumeName } = claim.spec ?? {};
  if (claim.status?.phase === "Lost") return `has lost its volume ${volumeName}`;
  if (claim.status?.phase !== "Pending") return undefined;
  if (volumeName && isMissing(observed, "volumes", volumeName))
    return `wants volume ${volumeName}, which does not exist`;
  if (className && !volumeName && isMissing(observed, "storageClasses", className)) {
    const hint = didYouMean(
      className,
      observed.storageClasses.map(({ metadata }) => metadata.name),
    );
    return `wants StorageClass "${className}", which does not exist${hint && `.${hint}`}`;
  }
  const [failure] = warningsOf(observed, claim);
  if (failure) return saying("is not bound", innermost(failure.message ?? ""));

  const waited = since(observed, claim.metadata.creationTimestamp);
  if (waited < PROVISIONING) return undefined;
  if (volumeName) return `is not bound to its volume ${volumeName}`;
  if (!className) return "has no StorageClass, and no volume matches it";
  // A claim that waits for its first pod is given this only once there is one.
  const provisioner = claim.metadata.annotations?.["volume.kubernetes.io/storage-provisioner"];
  return provisioner && `has waited ${duration(waited)} for provisioner ${provisioner}`;
}

export function fullVolumeFindings(observed: Observed, summaries: KubeletSummary[]): Suspicion[] {
  const volumes = summaries.flatMap(({ pods = [] }) => pods.flatMap(({ volume = [] }) => volume));
  const seen = new Set<unknown>();
  return volumes.flatMap(({ pvcRef, capacityBytes, availableBytes }) => {
    const claim = pvcRef && named(observed.claims, pvcRef.name, pvcRef.namespace);
    if (!claim || !capacityBytes || availableBytes === undefined) return [];
    // Claims on one NFS export all report the export's figures.
    const filesystem = named(observed.volumes, claim.spec?.volumeName)?.spec?.nfs?.server;
    const key = filesystem ? `${filesystem} ${capacityBytes}` : claim;
    const used = 1 - availableBytes / capacityBytes;
    if (used < NEARLY_FULL || seen.has(key)) return [];
    seen.add(key);
    const problem = `${percent(used)} full, ${bytes(availableBytes)} free of ${bytes(capacityBytes)}${filesystem ? ` on ${filesystem}` : ""}`;
    return used >= FULL ? critical(claim, problem) : warning(claim, problem);
  });
}
