import { findAll, list, toolsFor } from "@homelab/mcp-core";
import { addressOf, shownLabel } from "@homelab/prometheus-model";
import * as z from "zod";
import type { Prometheus, Target } from "../client.js";
import { machinesOf } from "../machines.js";
import { outagesOf } from "../outages.js";

const { readTool } = toolsFor<Prometheus>();

export const targets = readTool({
  name: "prometheus_targets",
  description: "Scrape targets, with how long and why any is down.",
  keywords: "exporters jobs up scraping unreachable",
  input: { name: z.string().optional().describe("A job, address or host") },
  async run({ name }, { client }) {
    const all = await client.targets();
    const chosen = name ? await findTargets(client, name, all) : all;
    const outages = new Map((await outagesOf(client, chosen)).map(({ target, text }) => [target, text]));
    return list(
      "scrape targets",
      chosen,
      (target) => ({
        job: target.labels.job,
        instance: shownLabel("instance", target.labels.instance ?? ""),
        pod: target.labels.pod,
        state: outages.get(target) ?? (target.health === "up" ? "up" : "not scraped yet"),
        // Its parameters often hold a key, under any name.
        url: name && target.scrapeUrl?.replace(/\?.*/s, ""),
      }),
      { isProblem: (target) => outages.has(target), group: { by: "job", of: ({ labels }) => labels.job ?? "none" } },
    );
  },
});

async function findTargets(client: Prometheus, name: string, all: Target[]): Promise<Target[]> {
  const hostNames = new Map(
    (await machinesOf(client)).map(({ instance, hostName }) => [addressOf(instance).ip, hostName]),
  );
  return findAll(name, all, {
    what: "scrape target",
    names({ labels }) {
      const { ip, host, endpoint, url } = addressOf(labels.instance);
      return [labels.job, ip && hostNames.get(ip), endpoint ?? url, ip ?? host, labels.pod];
    },
  });
}
