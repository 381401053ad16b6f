import { callOf, explain, type Finding, groupBy, type Health, quote, some, type ToolContext } from "@homelab/mcp-core";
import { addressOf, alertFindings } from "@homelab/prometheus-model";
import { isBroken, readRules } from "../alerts.js";
import type { GrafanaClient } from "../client.js";
import { type Checked, checkDatasources } from "../datasources.js";

/** Well inside the time that the overview gives a system. */
const CHECK_LIMIT = 3000;

export async function health({ client }: ToolContext<GrafanaClient>): Promise<Health> {
  const results = await Promise.allSettled([sourceHealth(client), alertHealth(client)]);
  if (results[0].status === "rejected" && results[1].status === "rejected") throw results[0].reason;
  const parts = results.map((result, index): Health => {
    if (result.status === "fulfilled") return result.value;
    return { counts: [], findings: [], gaps: [`${["data sources", "alerts"][index]}: ${explain(result.reason)}`] };
  });
  return {
    counts: parts.flatMap(({ counts }) => counts),
    findings: parts.flatMap(({ findings }) => findings),
    gaps: parts.flatMap(({ gaps = [] }) => gaps),
  };
}

async function sourceHealth(client: GrafanaClient): Promise<Health> {
  const sources = groupBy(await checkDatasources(client, CHECK_LIMIT), (source) => source.health);
  const [working = [], failing = [], unknown = []] = [
    sources.get("ok"),
    sources.get("failing"),
    sources.get("unknown"),
  ];
  return {
    counts: [`data sources ${working.length}/${working.length + failing.length + unknown.length} working`],
    findings: failing.map(sourceFinding),
    gaps: unknown.map(({ name, reason = "no verdict" }) => `data source ${name}: ${quote(reason, 100)}`),
  };
}

function sourceFinding({ name, url, reason = "" }: Checked): Finding {
  const address = addressOf(url?.replace(/^\w+:\/\/(?:[^/]*@)?([^/]*).*/, "$1"));
  return {
    subject: `${name} (Grafana data source)`,
    problem: `fails its test: ${quote(reason, 140)}`,
    severity: "warning",
    // A loopback address is Grafana's own, and says nothing about the lab.
    about: address.isLoopback ? {} : { endpoint: address.endpoint },
    symptom: `Grafana's data source ${name} fails`,
    next: "grafana_datasources",
  };
}

async function alertHealth(client: GrafanaClient): Promise<Health> {
  const { rules, gaps } = await readRules(client);
  const broken = rules.filter(isBroken);
  // A broken rule can be set to fire, which says nothing about what it watches.
  const firing = rules.filter((rule) => !isBroken(rule)).flatMap((rule) => rule.firing);
  const findings = alertFindings(firing, (name) => callOf("grafana_alerts", { name }));
  if (broken[0]) {
    findings.push({
      subject: "Grafana alert rules",
      problem: `${some(
        broken.map(({ name }) => name),
        2,
      )} cannot be evaluated: ${quote(broken[0].lastError ?? "", 120)}`,
      severity: "warning",
      about: {},
      next: "grafana_alerts",
    });
  }
  return { counts: [], findings, gaps: firing.length > 0 ? gaps : [] };
}
