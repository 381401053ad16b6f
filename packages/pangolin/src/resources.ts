import type { Backend, Resource, Site } from "./schemas.js";

export interface Verdict {
  state: "disabled" | "down" | "degraded" | "healthy" | "unchecked";
  reason?: "no enabled target" | "site offline" | "health check fails";
}

export function refOf({ niceId }: Resource): string {
  return `pangolin:resource/${niceId}`;
}

export function siteRefOf({ niceId }: Site): string {
  return `pangolin:site/${niceId}`;
}

/** Pangolin only forwards these, so it cannot put a login in front of them. */
export function isRaw({ mode, http }: Resource): boolean {
  return mode ? mode === "tcp" || mode === "udp" : http === false;
}

/** "photos.lab.example" or "tcp/25565". */
export function addressOf(resource: Resource): string {
  const { mode, protocol, proxyPort, fullDomain, niceId } = resource;
  return isRaw(resource) ? `${mode ?? protocol}/${proxyPort}` : (fullDomain ?? niceId);
}

export function namesOf(resource: Resource): string[] {
  return [addressOf(resource), resource.name, resource.niceId];
}

export function loginsOf({ sso, passwordId, pincodeId, whitelist, headerAuthId }: Resource): string[] {
  const methods = { SSO: sso, password: passwordId, PIN: pincodeId, "email code": whitelist, header: headerAuthId };
  return Object.entries(methods).flatMap(([name, isSet]) => (isSet ? name : []));
}

/** Raw resources keep the default `sso: true`, which has no effect on them. */
export function isUnprotected(resource: Resource): boolean {
  return isRaw(resource) || loginsOf(resource).length === 0;
}

export function describeLogin(resource: Resource): string {
  return isUnprotected(resource) ? "none" : loginsOf(resource).join(", ");
}

export function endpointOf({ ip, port }: { ip: string; port: number }): string {
  return `${ip.includes(":") && !ip.startsWith("[") ? `[${ip}]` : ip}:${port}`;
}

export function backendsOf({ targets }: Resource): Backend[] {
  return targets.filter(({ enabled }) => enabled);
}

/** A backend gives only its site's name, and names may repeat. */
export function isCutOff({ siteName }: Backend, sites: Site[]): boolean {
  const named = sites.filter(({ name }) => name === siteName);
  return named.length > 0 && named.every(({ online }) => online === false);
}

/** The enabled resources that have an enabled target on the site. */
export function carriedBy(site: Site, resources: Resource[]): Resource[] {
  return resources.filter((one) => one.enabled && backendsOf(one).some(({ siteName }) => siteName === site.name));
}

export function verdictOf(resource: Resource, sites: Site[]): Verdict {
  if (!resource.enabled) return { state: "disabled" };
  const backends = backendsOf(resource);
  if (backends.length === 0) return { state: "down", reason: "no enabled target" };
  const reachable = backends.filter((backend) => !isCutOff(backend, sites));
  const serving = reachable.filter(({ healthStatus }) => healthStatus !== "unhealthy");
  if (serving.length < backends.length) {
    const reason = serving.length < reachable.length ? "health check fails" : "site offline";
    return { state: serving.length === 0 ? "down" : "degraded", reason };
  }
  return { state: serving.some(({ healthStatus }) => healthStatus === "healthy") ? "healthy" : "unchecked" };
}

export function describeVerdict({ state, reason }: Verdict): string {
  return reason ? `${state} (${reason})` : state;
}
