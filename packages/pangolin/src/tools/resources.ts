import { findAll, list, some } from "@homelab/mcp-core";
import * as z from "zod";
import {
  addressOf,
  backendsOf,
  describeLogin,
  describeVerdict,
  endpointOf,
  isUnprotected,
  namesOf,
  verdictOf,
} from "../resources.js";
import type { Resource } from "../schemas.js";
import { readTool } from "./define.js";

export const listResources = readTool({
  name: "pangolin_resources",
  description: "Public resources with their health, authentication and targets.",
  keywords: "exposed internet urls domains reverse proxy tunnel unauthenticated open without login sso published",
  input: {
    search: z.string().optional().describe("Name, domain, target address or site"),
    unprotected: z.boolean().optional().describe("Only enabled resources with no authentication"),
  },
  async run({ search, unprotected }, { client }) {
    const [all, sites] = await Promise.all([client.resources(), client.sites()]);
    const found = search ? findAll(search, all, { what: "Pangolin resource", names: searchedNames }) : all;
    const shown = unprotected ? found.filter((resource) => resource.enabled && isUnprotected(resource)) : found;
    const what = unprotected ? "enabled resources without Pangolin authentication" : "resources";
    const answer = list(
      search ? `${what} matching ${search}` : what,
      shown,
      (resource) => ({
        address: addressOf(resource),
        state: describeVerdict(verdictOf(resource, sites)),
        login: describeLogin(resource),
        targets: some(backendsOf(resource).map(endpointOf), 3),
      }),
      {
        isProblem: (resource) => Boolean(verdictOf(resource, sites).reason),
        group: unprotected ? undefined : { by: "login", of: describeLogin },
      },
    );
    if (!unprotected) return answer;
    const caveat = "An app may have a login of its own. Access rules, which can block or bypass a login, are not read.";
    return { ...answer, sections: [...(answer.sections ?? []), { lines: [caveat] }] };
  },
});

function searchedNames(resource: Resource): (string | undefined)[] {
  const behind = resource.targets.flatMap((backend) => [
    backend.ip,
    endpointOf(backend),
    backend.siteName ?? undefined,
  ]);
  return [...namesOf(resource), ...behind];
}
