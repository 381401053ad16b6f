import { SOURCES } from "../../src/facets/observe.js";
import { saveCapture } from "../fixtures/captured.js";
import { GROUNDWORK } from "./catalogue.js";
import { LABEL, type Manifest, REAL_NODE } from "./objects.js";
import { kubectl } from "./plant.js";

/** Fields that no rule reads, and that would triple the file. */
const UNREAD = new Set(
  `managedFields resourceVersion kubectl.kubernetes.io/last-applied-configuration images imageID containerID volumeMounts user
  terminationMessagePath terminationMessagePolicy dnsPolicy enableServiceLinks preemptionPolicy hostIP hostIPs lastProbeTime
  qosClass blockOwnerDeletion source reportingComponent reportingInstance generateName local strategy versions`.split(
    /\s+/,
  ),
);

/** Rewrites the fixture from the planted lab. */
export function capture(): void {
  const custom = GROUNDWORK.filter(({ kind }) => kind === "CustomResourceDefinition").map(
    ({ metadata }) => metadata.name,
  );
  const builtIn = Object.values(SOURCES)
    .flat()
    .filter((kind) => !kind.includes("."));
  const node = REAL_NODE["kubernetes.io/hostname"];
  const listed = kubectl(`get ${[...builtIn, "IngressClass", "Secret", ...custom]} -A -o json`);
  const all: Manifest[] = JSON.parse(listed, (key, value) => (UNREAD.has(key) ? undefined : value)).items;
  const ours = all.filter(
    ({ metadata }) => metadata.namespace?.startsWith("faults") || metadata.labels?.[LABEL] || metadata.name === node,
  );
  const latestEvents = new Map(
    ours
      .filter(({ kind, type, message }) => kind === "Event" && (type === "Warning" || /probe|^Scaled/.test(message)))
      .map((event) => [`${event.involvedObject.uid} ${event.message.slice(0, 21).replace(/\d/g, "")}`, event]),
  );
  const pods = ours.filter(({ kind }) => kind === "Pod");
  for (const { spec } of pods) spec.volumes = spec.volumes?.filter(({ projected }: Manifest) => !projected);

  const logs: Record<string, string[]> = {};
  for (const { metadata, status } of pods) {
    for (const { name, state, lastState } of [
      ...(status.initContainerStatuses ?? []),
      ...(status.containerStatuses ?? []),
    ]) {
      const isFirstRun = !lastState.terminated;
      if ((isFirstRun && state.waiting) || status.reason || metadata.deletionTimestamp) continue;
      const text = kubectl(
        `-n ${metadata.namespace} logs ${metadata.name} -c ${name} --previous=${Boolean(state.running && !isFirstRun)}`,
      );
      if (text)
        logs[`${metadata.namespace}/${metadata.name}/${name}${state.terminated || isFirstRun ? "" : "/previous"}`] =
          text.split("\n").filter(Boolean);
    }
  }
  const measured = JSON.parse(kubectl(`get --raw /api/v1/nodes/${node}/proxy/stats/summary`)).pods;
  const withClaims = measured.flatMap(({ podRef, volume = [] }: Manifest) =>
    volume.some(({ pvcRef }: Manifest) => pvcRef) ? { podRef, volume } : [],
  );
  saveCapture({
    now: Date.now(),
    logs,
    summaries: { [node]: { node: { nodeName: node }, pods: withClaims } },
    objects: [...ours.filter(({ kind }) => kind !== "Event"), ...latestEvents.values()],
  });
}
