import type { KubeletSummary } from "../model/types.js";
import { autoscalerFindings } from "./autoscalers.js";
import { certificateFindings, tlsSecretFindings, type TlsSecrets } from "./certificates.js";
import { claimFindings, fullVolumeFindings } from "./claims.js";
import { conditionFindings, namespaceFindings } from "./conditions.js";
import type { Suspicion } from "./finding.js";
import { jobFindings } from "./jobs.js";
import { longhornFindings } from "./longhorn.js";
import { nodeFindings } from "./nodes.js";
import type { Observed } from "./observed.js";
import { routeFindings } from "./routes.js";
import { serviceFindings } from "./services.js";
import { veleroFindings } from "./velero.js";
import { webhookFindings } from "./webhooks.js";
import { workloadFindings } from "./workloads.js";

const RULES = [
  nodeFindings,
  workloadFindings,
  jobFindings,
  serviceFindings,
  routeFindings,
  webhookFindings,
  certificateFindings,
  claimFindings,
  longhornFindings,
  veleroFindings,
  autoscalerFindings,
  conditionFindings,
  namespaceFindings,
];

/** All that the listed objects show to be wrong. Of several findings about one claim, its first user's is kept. */
export function examine(observed: Observed): Suspicion[] {
  const seen = new Set<unknown>();
  return RULES.flatMap((rule) => rule(observed)).filter(({ about }) => !seen.has(about.ref) && seen.add(about.ref));
}

/** What shows only in kubelets' measurements and in Secrets. */
export function examineMeasured(observed: Observed, summaries: KubeletSummary[], secrets: TlsSecrets): Suspicion[] {
  return [...fullVolumeFindings(observed, summaries), ...tlsSecretFindings(observed, secrets)];
}
