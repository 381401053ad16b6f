import { some } from "@homelab/mcp-core";
import { conditionOf } from "../model/objects.js";
import { matchesSelector } from "../model/selectors.js";
import type { KubeObject, Pod } from "../model/types.js";
import { isLive } from "./apps.js";
import type { Webhook } from "./custom-kinds.js";
import { report, type Suspicion } from "./finding.js";
import { isMissing, MINUTE, named, type Observed, since } from "./observed.js";
import { podsBehind, selectorOf } from "./services.js";

/** A chart makes its webhook before the pod that answers it is up. */
const SETTLING = 2 * MINUTE;

/** Webhooks that the API server cannot call and may not pass over, so that it refuses whatever they match. */
export function webhookFindings(observed: Observed): Suspicion[] {
  return observed.webhookConfigurations.flatMap((configuration) => {
    if (since(observed, configuration.metadata.creationTimestamp) < SETTLING) return [];
    const dead = (configuration.webhooks ?? []).flatMap((webhook) => {
      const cause = webhook.failurePolicy !== "Ignore" && isInUse(observed, webhook) && outageOf(observed, webhook);
      return cause ? { cause, rules: webhook.rules ?? [] } : [];
    });
    if (!dead[0]) return [];
    const rules = dead.flatMap((one) => one.rules);
    const resources = [...new Set(rules.flatMap((rule) => rule.resources ?? []))];
    // One that guards only an add-on's own kinds stops nothing else.
    const guardsBuiltIn = rules.some(({ apiGroups = [] }) =>
      apiGroups.some((group) => /^[^.]*$|\.k8s\.io$/.test(group)),
    );
    const problem = `refuses the changes to ${some(resources, 3)} that it matches: ${dead[0].cause}`;
    return report(configuration, guardsBuiltIn ? "critical" : "warning", problem);
  });
}

/** Istio, for one, keeps webhooks whose selectors match nothing on purpose. */
function isInUse({ namespaces, pods }: Observed, { rules, namespaceSelector, objectSelector }: Webhook): boolean {
  const selects = (selector: Webhook["objectSelector"], objects: readonly KubeObject[]): boolean =>
    !selector ||
    Object.keys(selector).length === 0 ||
    objects.some(({ metadata }) => matchesSelector(selector, metadata.labels));
  const takesUnlabelled = objectSelector !== undefined && matchesSelector(objectSelector, {});
  return (
    Boolean(rules?.length) &&
    selects(namespaceSelector, namespaces) &&
    (takesUnlabelled || selects(objectSelector, pods))
  );
}

function outageOf(observed: Observed, { clientConfig }: Webhook): string | undefined {
  if (!clientConfig?.service) return undefined;
  const { name, namespace } = clientConfig.service;
  if (isMissing(observed, "services", name, namespace)) return `Service ${namespace}/${name} does not exist`;
  const service = named(observed.services, name, namespace);
  // Without a selector, its endpoints are kept by something else.
  if (!service || !selectorOf(service) || !observed.sees("pods", namespace)) return undefined;
  const answersOrSoonWill = (pod: Pod): boolean =>
    service.spec?.publishNotReadyAddresses === true ||
    conditionOf(pod, "Ready")?.status === "True" ||
    since(observed, pod.metadata.creationTimestamp) < SETTLING;
  if (podsBehind(observed, service).filter(isLive).some(answersOrSoonWill)) return undefined;
  return `Service ${namespace}/${name} has no endpoints`;
}
