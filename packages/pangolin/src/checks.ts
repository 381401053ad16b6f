import { callOf } from "@homelab/mcp-core";
import { addressOf, endpointOf } from "./resources.js";
import type { Resource, Target } from "./schemas.js";

/** "GET http://10.0.0.5:80/health". The query is left out, because it often holds a key. */
export function describeCheck(target: Target): string {
  if (!target.hcEnabled) return "off";
  const endpoint = endpointOf({ ip: target.hcHostname ?? target.ip, port: target.hcPort ?? target.port });
  if (target.hcMode === "tcp") return `TCP ${endpoint}`;
  const request = `${target.hcMethod ?? "GET"} ${target.hcScheme ?? "http"}://${endpoint}${shownPath(target.hcPath)}`;
  return target.hcStatus ? `${request}, expects ${target.hcStatus}` : request;
}

export function shownPath(path?: string | null): string {
  return (path ?? "/").replace(/\?.*/s, "?…");
}

export interface Mismatch {
  /** "asks port 2284, but the target is on 2283". */
  what: string;
  /** The call that would align the check with the target. */
  fix: string;
}

/** Where a failing check asks something other than what the target serves. That can be meant, so it is only a lead. */
export function mismatchOf(resource: Resource, target: Target): Mismatch | undefined {
  if (!target.enabled || !target.hcEnabled || target.hcHealth !== "unhealthy") return undefined;
  // A target's method may also be h2c, which a check cannot speak.
  const scheme = target.hcMode !== "tcp" && /^https?$/.test(target.method ?? "") ? target.method : undefined;
  const differing = [
    { field: "host", argument: "checkHost", asked: target.hcHostname, served: target.ip },
    { field: "port", argument: "checkPort", asked: target.hcPort, served: target.port },
    { field: "scheme", argument: "checkScheme", asked: target.hcScheme, served: scheme },
  ].filter(({ asked, served }) => asked && served && asked !== served);
  if (differing.length === 0) return undefined;
  const asks = differing.map(({ field, asked }) => `${field} ${asked}`).join(" and ");
  const aligned = Object.fromEntries(differing.map(({ argument, served }) => [argument, served]));
  return {
    what: `asks ${asks}, but the target is ${scheme && aligned.checkScheme ? `${scheme}://` : ""}${endpointOf(target)}`,
    fix: updateCall(resource, target, aligned),
  };
}

export function updateCall(resource: Resource, target: Target, args: Parameters<typeof callOf>[1]): string {
  const which = resource.targets.length > 1 ? target.targetId : undefined;
  return callOf("pangolin_update_target", { name: addressOf(resource), target: which, ...args });
}
