import { groupBy } from "@homelab/mcp-core";
import { type Expression, type Labels, parsePromql, type QueryResult } from "@homelab/prometheus-model";
import { DEMO_ALERTS } from "@homelab/prometheus-model/demo";
import { type Context, Hono } from "hono";
import { Evaluator, select } from "./evaluate.js";
import { type DemoTarget, METADATA, TARGETS } from "./series.js";

const RULE_QUERIES: Record<string, string> = {
  TargetDown: "up == 0",
  KubeNodeNotReady: 'kube_node_status_condition{condition="Ready",status="true"} == 0',
  KubeDeploymentReplicasMismatch: "kube_deployment_spec_replicas > kube_deployment_status_replicas_available",
  FilesystemAlmostFull: "node_filesystem_avail_bytes / node_filesystem_size_bytes < 0.1",
  MemoryAlmostFull: "node_memory_MemAvailable_bytes / node_memory_MemTotal_bytes < 0.05",
  Watchdog: "vector(1)",
};

/** Prometheus' API over series that are functions of time. */
export function demoPrometheus(): Hono {
  const app = new Hono();
  const route = (path: string, data: (parameters: Labels, c: Context) => unknown): void =>
    void app.on(["GET", "POST"], `/api/v1${path}`, async (c) => {
      const parameters = { ...c.req.query(), ...((await c.req.parseBody()) as Labels) };
      return c.json({ status: "success", data: await data(parameters, c) });
    });

  route("/query", instant);
  route("/query_range", range);
  route("/labels", async (parameters) => distinct((await labelSets(parameters)).flatMap(Object.keys)));
  route("/label/:name/values", async (parameters, c) =>
    distinct((await labelSets(parameters)).flatMap((labels) => labels[c.req.param("name") ?? ""] ?? [])),
  );
  route("/metadata", () =>
    Object.fromEntries(Object.entries(METADATA).map(([name, [type, help]]) => [name, [{ type, help }]])),
  );
  route("/targets", () => ({ activeTargets: TARGETS.map(activeTarget) }));
  route("/rules", () => ({ groups: [{ name: "homelab", rules: Object.entries(RULE_QUERIES).map(rule) }] }));
  return app.onError((error, c) => c.json({ status: "error", errorType: "bad_data", error: error.message }, 400));
}

async function parse(query = ""): Promise<Expression> {
  const expression = await parsePromql(query);
  if (!expression) throw new Error("parse error");
  return expression;
}

async function instant({ query, time }: Labels): Promise<QueryResult> {
  const seconds = time ? Number(time) : Date.now() / 1000;
  const value = new Evaluator().at(await parse(query), seconds * 1000);
  if (typeof value === "number") return { resultType: "scalar", result: [seconds, String(value)] };
  return {
    resultType: "vector",
    result: value.map((one) => ({ metric: one.labels, value: [seconds, String(one.value)] })),
  };
}

async function range({ query, start, end, step }: Labels): Promise<QueryResult> {
  const [expression, evaluator] = [await parse(query), new Evaluator()];
  const length = Math.floor((Number(end) - Number(start)) / Number(step) + 1e-6) + 1;
  const samples = Array.from({ length }, (_, index) => Number(start) + index * Number(step)).flatMap((seconds) => {
    const value = evaluator.at(expression, seconds * 1000);
    return (typeof value === "number" ? [{ labels: {}, value }] : value).map((reading) => ({ ...reading, seconds }));
  });
  const result = [...groupBy(samples, ({ labels }) => JSON.stringify(labels))].map(([key, own]) => ({
    metric: JSON.parse(key),
    values: own.map(({ seconds, value }): [number, string] => [seconds, String(value)]),
  }));
  return { resultType: "matrix", result };
}

async function labelSets({ "match[]": match }: Labels): Promise<Labels[]> {
  const selector = match ? await parse(match) : undefined;
  return select(selector?.kind === "selector" ? selector.matchers : []).map(({ labels }) => labels);
}

function distinct(values: string[]): string[] {
  return [...new Set(values)].sort();
}

function activeTarget({ labels, scrapeUrl, downSince }: DemoTarget): object {
  const failure = `Get "${scrapeUrl}": dial tcp ${labels.instance}: connect: no route to host`;
  return { labels, scrapeUrl, health: downSince ? "down" : "up", lastError: downSince ? failure : "" };
}

function rule([name, query]: [string, string]): object {
  const alerts = DEMO_ALERTS.filter(({ labels }) => labels.alertname === name).map(({ since, ...alert }) => ({
    ...alert,
    state: "firing",
    activeAt: new Date(since).toISOString(),
  }));
  return { name, query, type: "alerting", health: "ok", alerts };
}
