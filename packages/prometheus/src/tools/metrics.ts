import { type Answer, clip, groupBy, notFound, type Row, some, toolsFor } from "@homelab/mcp-core";
import { selectorText, shownLabel } from "@homelab/prometheus-model";
import * as z from "zod";
import type { Metadata, Prometheus } from "../client.js";

const { readTool } = toolsFor<Prometheus>();

const METRICS_SHOWN = 15;
const LABELLED = 5;
const MOST_LABELS = 20;

export const metrics = readTool({
  name: "prometheus_metrics",
  description: "Find metrics by words in their name or help; an exact name gives its labels and their values.",
  keywords: "discover list names labels metadata available series",
  input: { search: z.string().optional().describe("Words, or a metric's name. Without it, the families") },
  async run({ search }, { client }) {
    const [names, metadata] = await Promise.all([client.labelValues("__name__"), client.metadata()]);
    if (!search) return families(names);
    const hits = names.includes(search) ? [search] : rank(search, names, metadata);
    if (!hits[0]) throw notFound("metric", search, [...names.map(familyOf), ...names]);
    if (hits.length === 1) return describeMetric(client, hits[0], metadata);

    const toRow = (name: string): Row => {
      const { type, help = "" } = metadata[name]?.[0] ?? {};
      return { name, type, help: clip(help, 80) };
    };
    const rows = hits.slice(0, METRICS_SHOWN).map(async (name, index) => ({
      ...toRow(name),
      labels: index < LABELLED ? some(await labelsOf(client, name), 8) : undefined,
    }));
    const rest = hits.slice(METRICS_SHOWN);
    return {
      summary: `${hits.length} metrics match; labels are given for the first ${Math.min(LABELLED, hits.length)}.`,
      sections: [{ rows: await Promise.all(rows) }],
      more: rest[0] ? { what: `the other ${rest.length}`, sections: () => [{ rows: rest.map(toRow) }] } : undefined,
    };
  },
});

/** Hits in the name come before hits in the help, and a process's own runtime metrics last. */
function rank(search: string, names: string[], metadata: Metadata): string[] {
  const words = search.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const hasAll = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const scoreOf = (name: string): number =>
    name.length + (hasAll(name) ? 0 : 1000) + (/^(?:go|process|promhttp)_/.test(name) ? 200 : 0);
  return names
    .filter((name) => hasAll(`${name} ${metadata[name]?.[0]?.help ?? ""}`))
    .sort((a, b) => scoreOf(a) - scoreOf(b));
}

function familyOf(name: string): string {
  return name.split(/[_:.]/)[0] ?? name;
}

function families(names: string[]): Answer {
  if (names.length === 0) return { summary: "No metrics in the last week." };
  const sizes = [...groupBy(names, familyOf)].sort((a, b) => b[1].length - a[1].length);
  const counted = sizes.map(([family, members]) => `${family} ${members.length}`);
  return { summary: `${names.length} metrics. By prefix: ${some(counted, 60)}.` };
}

function selectorOf(metric: string): string {
  return selectorText([{ name: "__name__", operator: "=", value: metric }]);
}

async function labelsOf(client: Prometheus, metric: string): Promise<string[]> {
  return (await client.labelNames(selectorOf(metric))).filter((label) => label !== "__name__");
}

async function describeMetric(client: Prometheus, metric: string, metadata: Metadata): Promise<Answer> {
  const labels = await labelsOf(client, metric);
  const lines = labels.slice(0, MOST_LABELS).map(async (label) => {
    const values = await client.labelValues(label, selectorOf(metric));
    const shown = values.map((value, index) => (index < 8 ? shownLabel(label, value) : ""));
    return `${label}: ${some(shown, 8)}`;
  });
  const unread = labels.length > MOST_LABELS ? [`Also ${some(labels.slice(MOST_LABELS), 20)}`] : [];
  const about = metadata[metric]?.[0];
  return {
    summary: about ? `${metric} (${about.type}): ${clip(about.help)}` : metric,
    sections: [{ title: "Labels", lines: [...(await Promise.all(lines)), ...unread] }],
  };
}
