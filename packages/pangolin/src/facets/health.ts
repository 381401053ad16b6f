import { callOf, count, explain, type Finding, type Health, some, type ToolContext } from "@homelab/mcp-core";
import { describeCheck, mismatchOf } from "../checks.js";
import type { PangolinClient } from "../client.js";
import { addressOf, backendsOf, carriedBy, endpointOf, refOf, siteRefOf, verdictOf } from "../resources.js";
import type { Resource, Site, Target } from "../schemas.js";

/** Each resource whose checks are read costs a request. */
const MOST_EXAMINED = 15;

export async function health({ client }: ToolContext<PangolinClient>): Promise<Health> {
  const [resources, sites] = await Promise.all([client.resources(), client.sites()]);
  const enabled = resources.filter((resource) => resource.enabled);
  const withReason = (reason: string): Resource[] => enabled.filter((one) => verdictOf(one, sites).reason === reason);

  const gaps = new Set<string>();
  const examine = async (resource: Resource, index: number): Promise<Finding> => {
    const targets = index < MOST_EXAMINED ? client.targets(resource) : Promise.resolve([]);
    const noted = (error: unknown): Target[] => {
      gaps.add(`health check settings (${explain(error)})`);
      return [];
    };
    return failingCheck(resource, await targets.catch(noted), sites);
  };
  const findings = [
    ...sites.flatMap((site) => offlineSite(site, resources, sites)),
    ...(await Promise.all(withReason("health check fails").map(examine))),
    ...withReason("no enabled target").map((resource): Finding => ({
      ...findingOn(resource),
      problem: "enabled, but has no enabled target",
      severity: "warning",
    })),
  ];
  const down = enabled.filter((resource) => verdictOf(resource, sites).state === "down");
  return { counts: [`${count(enabled.length, "resource")}, ${down.length} down`], findings, gaps: [...gaps] };
}

function findingOn(resource: Resource): Pick<Finding, "subject" | "about" | "next"> {
  return {
    subject: `${addressOf(resource)} (Pangolin)`,
    about: { ref: refOf(resource), url: resource.fullDomain ?? undefined },
    next: callOf("pangolin_describe", { name: addressOf(resource) }),
  };
}

function failingCheck(resource: Resource, targets: Target[], sites: Site[]): Finding {
  const { state } = verdictOf(resource, sites);
  const base = {
    ...findingOn(resource),
    severity: state === "down" ? ("critical" as const) : ("warning" as const),
    evidence: targets
      .filter(({ enabled, hcHealth }) => enabled && hcHealth === "unhealthy")
      .map((target) => `failing check: ${describeCheck(target)}`),
  };
  const [mismatch] = targets.flatMap((target) => mismatchOf(resource, target) ?? []);
  if (mismatch) return { ...base, problem: `${state}; health check ${mismatch.what}`, next: mismatch.fix };
  // A check that asks the target itself only observes, so a fault behind the target explains it.
  const failing = backendsOf(resource).filter(({ healthStatus }) => healthStatus === "unhealthy");
  return {
    ...base,
    problem: `${state}; health check fails on ${some(failing.map(endpointOf), 2)}`,
    symptom: `${addressOf(resource)} is ${state}`,
  };
}

function offlineSite(site: Site, resources: Resource[], sites: Site[]): Finding[] {
  const carried = carriedBy(site, resources);
  // Older releases do not say which site a target is on.
  const mayCarry = resources.some((resource) => backendsOf(resource).some(({ siteName }) => siteName === undefined));
  if (site.online !== false || (carried.length === 0 && !mayCarry)) return [];
  const down = carried.filter((resource) => verdictOf(resource, sites).state === "down");
  return [
    {
      subject: `site ${site.name} (Pangolin)`,
      problem: down.length > 0 ? `offline, which cuts off ${some(down.map(addressOf), 2)}` : "offline",
      severity: down.length > 0 ? "critical" : "warning",
      about: { ref: siteRefOf(site) },
      next: "pangolin_sites",
    },
  ];
}
