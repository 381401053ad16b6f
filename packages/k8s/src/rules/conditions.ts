import { duration } from "@homelab/mcp-core";
import { conditionsOf } from "../model/objects.js";
import type { Condition } from "../model/types.js";
import type { Reconciled } from "./custom-kinds.js";
import { saying, type Suspicion, warning } from "./finding.js";
import { MINUTE, type Observed, since } from "./observed.js";

const GOOD_WHEN_TRUE = ["Ready", "Available", "Synced", "Accepted", "Programmed", "ContinuousArchiving"];
const RECONCILING = 15 * MINUTE;

/** Operators' objects that say themselves that they are not well. */
export function conditionFindings(observed: Observed): Suspicion[] {
  const failing = [...observed.fluxReleases, ...observed.reconciled].flatMap((object) => {
    const condition = object.spec?.suspend ? undefined : badConditionOf(observed, object);
    return condition ? { object, condition } : [];
  });
  // What only waits for another is no second problem.
  const causes = failing.filter(({ condition }) => condition.reason !== "DependencyNotReady");
  return (causes.length > 0 ? causes : failing).map(({ object, condition: { type, reason, message } }) =>
    warning(object, saying(`not ${type}${reason ? ` (${reason})` : ""}`, message)),
  );
}

function badConditionOf(observed: Observed, object: Reconciled): Condition | undefined {
  const own = conditionsOf(object).find(({ type, status, reason = "", lastTransitionTime }) => {
    if (!GOOD_WHEN_TRUE.includes(type) || status === "True") return false;
    const isUnderWay = status !== "False" || /^(?:Progressing|Pending|DependencyNotReady)$/.test(reason);
    return !isUnderWay || since(observed, lastTransitionTime) > RECONCILING;
  });
  // A Gateway stays programmed when one of its listeners lacks its certificate.
  const ofListeners = (object.status?.listeners ?? []).flatMap(({ conditions = [] }) => conditions);
  return own ?? ofListeners.find(({ type, status }) => type === "ResolvedRefs" && status === "False");
}

export function namespaceFindings(observed: Observed): Suspicion[] {
  return observed.namespaces.flatMap((namespace) => {
    const length = since(observed, namespace.metadata.deletionTimestamp);
    if (length < 5 * MINUTE) return [];
    const blocker = conditionsOf(namespace).findLast(({ status }) => status === "True");
    return warning(namespace, saying(`stuck terminating ${duration(length)}`, blocker?.message));
  });
}
