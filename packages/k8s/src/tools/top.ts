import { bytes, count, LabError, percent, type Row, type Section, sum } from "@homelab/mcp-core";
import * as z from "zod";
import { pathOf } from "../model/objects.js";
import { cores, parseQuantity } from "../model/quantity.js";
import type { Pod } from "../model/types.js";
import { readUsage, type Use } from "../usage.js";
import { describeScope, namespaceArgument, namespaceIn, readTool } from "./shared.js";

const RESOURCES = ["cpu", "memory", "disk"] as const;
type Resource = (typeof RESOURCES)[number];

export const top = readTool({
  name: "k8s_top",
  description: "The pods and volumes that use the most CPU, memory and disk now.",
  keywords: "usage resources ram hog heaviest busiest consumption storage",
  input: { namespace: namespaceArgument, sort: z.enum(RESOURCES).optional().describe("Default: the top few of each") },
  async run({ namespace: given, sort }, { client }) {
    const namespace = await namespaceIn(client, given);
    const pods = await client.list("Pod", { namespace });
    if (pods.length === 0) await client.checkNamespace(namespace);
    const only = namespace ?? client.limitedTo("Pod");
    const usage = await readUsage(client, "pods", only);
    if (usage.pods.size === 0 && usage.gaps.length > 0)
      throw new LabError("upstream", `Nothing could be measured. ${usage.gaps.join(" ")}`);

    const measured = pods.flatMap((pod) => {
      const use = usage.pods.get(pathOf(pod));
      return use ? { name: pathOf(pod), use, pod } : [];
    });
    const claims = [...usage.claims]
      .filter(([path]) => !only || path.startsWith(`${only}/`))
      .map(([path, use]) => ({ name: `claim ${path}`, use, pod: undefined }));
    const ranking = (resource: Resource): Row[] =>
      [...measured, ...(resource === "disk" ? claims : [])]
        .filter(({ use }) => use[resource] !== undefined)
        .sort((a, b) => (b.use[resource] ?? 0) - (a.use[resource] ?? 0))
        .map(({ name, use, pod }) => ({ [`most ${resource}`]: name, used: showUse(resource, use, pod) }));
    const rankings = (sort ? [sort] : RESOURCES).map(ranking);
    const shown = sort ? 20 : 5;
    const rest: Section[] = rankings.filter((rows) => rows.length > shown).map((rows) => ({ rows: rows.slice(shown) }));
    return {
      summary: `Measured ${count(measured.length, "pod")}${describeScope(client, "Pod", { namespace })}.`,
      sections: [
        ...rankings.map((rows) => ({ rows: rows.slice(0, shown) })),
        { title: "Not checked", lines: usage.gaps },
      ],
      more: rest.length > 0 ? { what: "the rest", sections: () => rest } : undefined,
    };
  },
});

function showUse(resource: Resource, use: Use, pod?: Pod): string {
  const show = resource === "cpu" ? cores : bytes;
  const amount = use[resource] ?? 0;
  const whole = resource === "disk" ? use.diskSize : limitOf(pod, resource);
  return whole ? `${show(amount)}, ${percent(amount, whole)} of ${show(whole)}${pod ? " limit" : ""}` : show(amount);
}

/** A pod is limited only if each of its containers is. */
function limitOf(pod: Pod | undefined, resource: string): number | undefined {
  const lasting = [
    ...(pod?.spec?.containers ?? []),
    ...(pod?.spec?.initContainers ?? []).filter((each) => each.restartPolicy === "Always"),
  ];
  const limits = lasting.map(({ resources }) => parseQuantity(resources?.limits?.[resource]));
  return limits.includes(0) ? undefined : sum(limits);
}
