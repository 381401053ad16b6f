import type { Lab } from "../lab/lab.js";
import type { LogOrigin } from "../plugin/facets.js";
import { askFacet } from "./survey.js";

/** Asks the systems that run workloads to mask those of some logs, if there is any such system. */
export function secretMaskerOf(visible: Lab): ((origins: LogOrigin[]) => Promise<void>) | undefined {
  const lab = visible.whole ?? visible;
  if (!lab.instances.some(({ plugin }) => plugin.facets?.maskSecretsOf)) return undefined;
  // Archived logs matter most when the system that wrote them is down, so its failure stops nothing.
  return async (origins) =>
    void (await askFacet(lab, "maskSecretsOf", (facets, context) => facets.maskSecretsOf(origins, context)));
}
