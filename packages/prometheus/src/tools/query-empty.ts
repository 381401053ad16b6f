import { ago, type Answer, callOf, clip, LabError, nearest, notFound, quote, some } from "@homelab/mcp-core";
import {
  type Expression,
  type Matcher,
  pointsOf,
  type Selector,
  selectorsIn,
  selectorText,
  shownLabel,
} from "@homelab/prometheus-model";
import type { Prometheus } from "../client.js";

const MOST_SELECTORS = 4;
const WEEK = 7 * 86_400_000;

/** Says why a query gave nothing. A name that the server does not know is an error. */
export async function explainEmpty(
  client: Prometheus,
  expression: Expression | undefined,
  { since, until }: { since?: Date; until?: Date },
): Promise<Answer> {
  const selectors = expression ? selectorsIn(expression).slice(0, MOST_SELECTORS) : [];
  if (!expression || selectors.length === 0) {
    return { summary: "No series. Check the metric and label names with prometheus_metrics." };
  }
  const end = until?.getTime() ?? Date.now();
  const seconds = Math.max(300, Math.round((end - (since?.getTime() ?? end)) / 1000));
  const isLive = async ({ matchers }: Selector): Promise<boolean> =>
    (await client.readings(`count(last_over_time(${selectorText(matchers)}[${seconds}s]))`, end)).length > 0;
  const live = await Promise.all(selectors.map(isLive));
  const dead = selectors.find((_, index) => !live[index]);
  if (dead) return explainSelector(client, dead.matchers);
  return { summary: `No series. The metrics have data, but ${likelyReason(expression)}.` };
}

async function explainSelector(client: Prometheus, matchers: Matcher[]): Promise<Answer> {
  const metric = matchers.find(({ name, operator }) => name === "__name__" && operator === "=");
  // Prometheus writes this one only while an alert is pending or firing.
  if (metric?.value === "ALERTS") return { summary: "No series: no such alert was pending or firing." };
  const end = Date.now();
  const history = `count(last_over_time(${selectorText(matchers)}[1h]))`;
  const [seen] = await client.series(history, { start: end - WEEK, end, step: 3600 });
  const times = seen ? pointsOf(seen).map(([time]) => time) : [];
  if (times[0] && times.at(-1)) {
    const span = `from about ${ago(times[0] - 1_800_000)} to about ${ago((times.at(-1) as number) - 1_800_000)}`;
    const when = times.length > 1 ? span : `only in the hour before ${ago(times[0]).replace("just ", "")}`;
    return { summary: `No series at that time. In the last week, ${clip(selectorText(matchers))} has data ${when}.` };
  }

  if (metric) await checkMetric(client, metric.value);
  const scope = metric && selectorText([metric]);
  const others = matchers.filter((matcher) => matcher !== metric);
  for (const matcher of others.filter(({ operator, value }) => operator === "=" && value)) {
    await checkLabel(client, matcher, scope);
  }
  const pattern = others.find(({ operator }) => operator === "=~");
  const hint = pattern ? ` A regular expression must match the whole value.` : "";
  const lines = await Promise.all(
    others.slice(0, 4).map(async ({ name }) => `${name}: ${some(await shownValues(client, name, scope), 8) || "none"}`),
  );
  return {
    summary: `No series in the last week matches ${clip(selectorText(matchers))}.${hint}`,
    sections: [{ title: "Known values", lines }],
  };
}

async function checkMetric(client: Prometheus, metric: string): Promise<void> {
  const known = await client.labelValues("__name__");
  if (known.includes(metric)) return;
  const near = nearest(metric, known);
  const search = callOf("prometheus_metrics", { search: metric.split("_").slice(0, 2).join(" ") });
  throw new LabError("not-found", `No metric named ${quote(metric)} in the last week`, {
    fix: near.length > 0 ? `Did you mean ${near.join(" or ")}?` : `Search with ${search}.`,
  });
}

async function checkLabel(client: Prometheus, { name, value }: Matcher, scope?: string): Promise<void> {
  const values = await client.labelValues(name, scope);
  if (values.includes(value)) return;
  const where = scope ? ` of ${scope}` : "";
  if (values.length === 0) {
    const labels = (await client.labelNames(scope)).filter((label) => label !== "__name__");
    throw notFound(`label${where}`, name, labels);
  }
  // Answers put host names to addresses, so a host name is a natural thing to try here.
  const hosts = name === "instance" ? await client.readings("node_uname_info") : [];
  const address = hosts.find(({ labels }) => labels.nodename === value)?.labels.instance;
  if (address && values.includes(address)) {
    throw new LabError("not-found", `${quote(value)} is a host name`, { fix: `Write instance=${quote(address)}.` });
  }
  throw notFound(
    `${name}${where}`,
    value,
    values.map((known) => shownLabel(name, known)),
  );
}

async function shownValues(client: Prometheus, label: string, scope?: string): Promise<string[]> {
  return (await client.labelValues(label, scope)).slice(0, 500).map((value) => shownLabel(label, value));
}

function likelyReason(expression: Expression): string {
  const parts = partsOf(expression);
  const operations = parts.filter((part) => part.kind === "binary");
  const joinsVectors = ({ args }: { args: Expression[] }): boolean => args.every((arg) => selectorsIn(arg).length > 0);
  const reasons = [
    parts.some((part) => part.kind === "call" && part.name.startsWith("absent")) && "absent() is empty when they do",
    operations.some(({ operator }) => /^[<>=!]|^unless$/.test(operator)) && "none meets the condition",
    operations.some(joinsVectors) && "the two sides' labels may differ (match them with on (...) or ignoring (...))",
    parts.some((part) => part.kind === "range" && part.milliseconds < 300_000) &&
      "the range may hold fewer than two samples (try [5m])",
    parts.some((part) => part.kind === "offset") && "perhaps not as far back as the offset",
  ];
  return reasons.filter(Boolean).join(", or ") || "the functions applied to them gave no value";
}

function partsOf(expression: Expression): Expression[] {
  return [expression, ...("args" in expression ? expression.args.flatMap(partsOf) : [])];
}
