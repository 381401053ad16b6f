import type { LogOrigin } from "@homelab/mcp-core";
import type { LokiClient } from "../client.js";
import type { Window } from "../window.js";
import { APP_LABELS } from "./streams.js";

/** Absent if no other system could know a workload's secrets. */
export type MaskSecretsOf = ((origins: LogOrigin[]) => Promise<void>) | undefined;

/** Has the systems that run these streams' workloads mask their secrets, which need have no telling shape. */
export async function maskOwnSecrets(
  client: LokiClient,
  selectors: string[],
  window: Window,
  maskSecretsOf: MaskSecretsOf,
): Promise<void> {
  if (!maskSecretsOf || selectors.length === 0) return;
  const labels = [...client.settings.nameLabels, ...APP_LABELS];
  const origins = (await client.series(selectors, window)).map((stream) => ({
    namespace: stream.namespace ?? stream.k8s_namespace_name,
    // Collectors write "/sonarr" and "media/sonarr".
    names: labels.flatMap((label) => stream[label]?.replace(/^.*\//, "") ?? []),
  }));
  await maskSecretsOf(origins);
}
