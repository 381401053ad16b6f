import { duration } from "@homelab/mcp-core";
import { conditionOf, conditionsOf } from "../model/objects.js";
import type { Node } from "../model/types.js";
import { critical, saying, type Suspicion, warning } from "./finding.js";
import { MINUTE, type Observed, since } from "./observed.js";

/** True is not always bad: k3s sets EtcdIsVoter. These are the kubelet's and the node problem detector's. */
const BAD_WHEN_TRUE = /Pressure$|Unavailable$|Problem$|Unhealthy$|Deadlock$|^Read[oO]nly|^Frequent|^Corrupt/;

export function isNodeReady(node: Node): boolean {
  return conditionOf(node, "Ready")?.status === "True";
}

export function nodeFindings(observed: Observed): Suspicion[] {
  return observed.nodes.flatMap((node) => {
    if (isNodeReady(node)) {
      const bad = conditionsOf(node).filter(({ type, status }) => status === "True" && BAD_WHEN_TRUE.test(type));
      const phrases = bad.map(
        ({ type, lastTransitionTime }) => `${type} for ${duration(since(observed, lastTransitionTime))}`,
      );
      return bad.length > 0 ? warning(node, phrases.join(", ")) : [];
    }
    const isJoining = since(observed, node.metadata.creationTimestamp) < MINUTE;
    const { lastTransitionTime, message, reason, status } = conditionOf(node, "Ready") ?? {};
    if (isJoining && status !== "Unknown" && since(observed, lastTransitionTime) < MINUTE) return [];
    const length = lastTransitionTime ? ` ${duration(since(observed, lastTransitionTime))}` : "";
    const state = `not ready${length}${node.spec?.unschedulable ? ", cordoned" : ""}`;
    return critical(
      node,
      reason === "NodeStatusUnknown"
        ? `${state}; its kubelet stopped posting status`
        : saying(state, message ?? reason),
    );
  });
}
