import { AggregatorRegistry, collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { askFacet } from "../across/survey.js";
import { cached } from "../cached.js";
import type { Homelab } from "../lab/homelab.js";
import type { Lab } from "../lab/lab.js";

/** Scrapes within this time share one check of the systems. */
const CHECK_EVERY = 30_000;
const PLANS_WAITING = "homelab_plans_waiting";

/** A caller who is limited to some systems gets the series of those and their tools, and none of the whole server. */
export async function metricsFor({ lab, catalogue }: Homelab, registry: Registry): Promise<string> {
  if (!lab.rights?.systems) return registry.metrics();
  const isOwnTool = (tool: unknown): boolean => catalogue.get(String(tool))?.plugin !== undefined;
  const isOwnSystem = (system: unknown): boolean => lab.instances.some(({ label }) => label === system);
  const waiting = lab.plans.waiting().filter(({ tool }) => isOwnTool(tool));
  const own = (await registry.getMetricsAsJSON()).map((metric) => ({
    ...metric,
    values:
      metric.name === PLANS_WAITING
        ? [{ labels: {}, value: waiting.length }]
        : metric.values.filter(({ labels }) => isOwnSystem(labels.system) || isOwnTool(labels.tool)),
  }));
  return AggregatorRegistry.aggregate([own.filter(({ values }) => values.length > 0)]).metrics();
}

export function createMetrics(lab: Lab, openSessions: () => number): Registry {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });

  const calls = new Counter({
    name: "homelab_tool_calls_total",
    help: "Tool calls, by how they ended",
    labelNames: ["tool", "outcome"],
    registers,
  });
  const durations = new Histogram({
    name: "homelab_tool_duration_seconds",
    help: "Time that a tool call took",
    labelNames: ["tool"],
    buckets: [0.005, 0.025, 0.1, 0.5, 2, 5, 20, 60],
    registers,
  });
  const sizes = new Histogram({
    name: "homelab_tool_answer_characters",
    help: "Size of a tool's answer",
    labelNames: ["tool"],
    buckets: [250, 500, 1000, 2000, 4000, 8000],
    registers,
  });
  // Prometheus sees no increase in a series that starts at one, so the first failed change would raise no alert.
  for (const outcome of ["error", "unknown"]) calls.inc({ tool: `${lab.prefix}_confirm`, outcome }, 0);
  lab.events.on("call", ({ tool, outcome, milliseconds, characters }) => {
    calls.inc({ tool, outcome });
    durations.observe({ tool }, milliseconds / 1000);
    sizes.observe({ tool }, characters);
  });

  const requests = new Counter({
    name: "homelab_upstream_requests_total",
    help: "HTTP requests to a system",
    labelNames: ["system", "result"],
    registers,
  });
  const retries = new Counter({
    name: "homelab_upstream_retries_total",
    help: "Requests that repeated a failed one",
    labelNames: ["system"],
    registers,
  });
  lab.events.on("request", ({ system, isOk, isRetry }) => {
    requests.inc({ system, result: isOk ? "ok" : "error" });
    retries.inc({ system }, Number(isRetry));
  });

  const check = cached(lab.closing, CHECK_EVERY, () =>
    askFacet(lab, "health", (facets, context) => facets.health(context)),
  );
  new Gauge({
    name: "homelab_system_up",
    help: "Whether a system answered its health check",
    labelNames: ["system"],
    registers,
    async collect() {
      const { results, failures } = await check();
      for (const { instance } of results) this.set({ system: instance.label }, 1);
      for (const { instance } of failures) this.set({ system: instance.label }, 0);
    },
  });
  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });
  gauge(PLANS_WAITING, "Plans that wait for a person", () => lab.plans.waiting().length);
  gauge("homelab_sessions", "Open sessions of 2025-era clients", openSessions);
  return registry;
}
