import { duration } from "@homelab/mcp-core";
import { conditionOf } from "../model/objects.js";
import type { Certificate } from "./custom-kinds.js";
import { absent, critical, saying, type Suspicion, warning } from "./finding.js";
import { innermost } from "./messages.js";
import { DAY, HOUR, MINUTE, type Observed, since } from "./observed.js";
import { routesOf } from "./routes.js";

/** What is known of the Secrets that routes serve, by `namespace/name`. One that could not be read is left out. */
export type TlsSecrets = Map<string, { exists: boolean; notAfter?: number }>;

const ISSUING = 5 * MINUTE;
const EXPIRING = 7 * DAY;

export function certificateFindings(observed: Observed): Suspicion[] {
  return observed.certificates.flatMap((certificate) => certificateFinding(observed, certificate) ?? []);
}

function certificateFinding(observed: Observed, certificate: Certificate): Suspicion | undefined {
  const { notAfter, renewalTime, failedIssuanceAttempts: failures } = certificate.status ?? {};
  const [ready, issuing] = [conditionOf(certificate, "Ready"), conditionOf(certificate, "Issuing")];
  const failure = issuing?.status === "False" ? innermost(issuing.message ?? "", 150) : undefined;
  const overdue = since(observed, notAfter);
  if (overdue > 0) return critical(certificate, saying(`expired ${duration(overdue)} ago`, failure));
  if (
    ready?.status === "False" &&
    (failures || since(observed, ready.lastTransitionTime) > ISSUING || issuing?.status !== "True")
  ) {
    const problem = saying(
      `not issued by ${certificate.spec?.issuerRef?.name}`,
      failure ?? ready.message ?? ready.reason,
    );
    return notAfter ? warning(certificate, problem) : critical(certificate, problem);
  }
  // Ready stays true while a renewal fails.
  if (!notAfter || !(failures || since(observed, renewalTime) > HOUR)) return undefined;
  const state = failures ? `failed x${failures}` : `overdue ${duration(since(observed, renewalTime))}`;
  return warning(certificate, saying(`renewal ${state}, expires in ${duration(overdue)}`, failure));
}

export function tlsSecretFindings(observed: Observed, secrets: TlsSecrets): Suspicion[] {
  const reported = new Set<string>();
  return routesOf(observed).flatMap(({ object, tlsSecrets }) =>
    tlsSecrets.flatMap((name) => {
      const path = `${object.metadata.namespace}/${name}`;
      const { exists = true, notAfter = Infinity } = secrets.get(path) ?? {};
      const left = notAfter - observed.now;
      if (reported.has(path) || (exists && left > EXPIRING)) return [];
      reported.add(path);
      if (!exists) return warning(object, `TLS ${absent("Secret", name)}`);
      if (left < 0) return critical(object, `the certificate in Secret ${name} expired ${duration(left)} ago`);
      return warning(object, `the certificate in Secret ${name} expires in ${duration(left)}`);
    }),
  );
}
