import { bytes, list } from "@homelab/mcp-core";
import { carriedBy } from "../resources.js";
import { readTool } from "./define.js";

export const listSites = readTool({
  name: "pangolin_sites",
  description: "Sites (tunnels): online or not, their traffic and how many resources they carry.",
  keywords: "newt wireguard tunnel connected offline",
  input: {},
  async run(_, { client }) {
    const [sites, resources] = await Promise.all([client.sites(), client.resources()]);
    return list(
      "sites",
      sites,
      (site) => ({
        site: site.name,
        type: site.type,
        online: site.online,
        resources: carriedBy(site, resources).length || undefined,
        in: traffic(site.megabytesIn),
        out: traffic(site.megabytesOut),
        newt: site.newtUpdateAvailable ? `${site.newtVersion}, update available` : site.newtVersion,
      }),
      { isProblem: ({ online }) => online === false },
    );
  },
});

function traffic(megabytes?: number | null): string | undefined {
  return megabytes ? bytes(megabytes * 2 ** 20) : undefined;
}
