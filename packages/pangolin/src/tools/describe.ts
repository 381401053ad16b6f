import { quote } from "@homelab/mcp-core";
import { describeCheck, mismatchOf } from "../checks.js";
import { addressOf, describeLogin, describeVerdict, endpointOf, verdictOf } from "../resources.js";
import { readTool, resourceName } from "./define.js";

export const describe = readTool({
  name: "pangolin_describe",
  description: "One resource: its authentication, its targets and what their health checks ask.",
  keywords: "public url unhealthy backend upstream no available server 503 bad gateway health check",
  input: { name: resourceName },
  async run({ name }, { client }) {
    const [resource, sites] = await Promise.all([client.findResource(name), client.sites()]);
    const targets = await client.targets(resource);
    const rows = targets.map((target) => {
      const site = sites.find(({ siteId }) => siteId === target.siteId);
      return {
        target: target.targetId,
        address: endpointOf(target),
        scheme: target.method,
        path: target.path,
        site: site?.online === false ? `${site.name} (offline)` : site?.name,
        health: target.enabled ? (target.hcHealth ?? "unknown") : "disabled",
        check: describeCheck(target),
        "check headers": target.hcHeaders?.map((header) => header.name).join(", "),
      };
    });
    const mismatches = targets.flatMap((target) => mismatchOf(resource, target) ?? []);
    const state = describeVerdict(verdictOf(resource, sites));
    return {
      summary: `${addressOf(resource)} (${quote(resource.name)}) is ${state}. Login: ${describeLogin(resource)}.`,
      sections: [{ rows }, { lines: mismatches.map(({ what }) => `The health check ${what}.`) }],
      next: mismatches.map(({ fix }) => fix),
    };
  },
});
