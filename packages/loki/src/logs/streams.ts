import { findAll, groupBy, LabError, quote, some } from "@homelab/mcp-core";
import type { LokiClient } from "../client.js";
import { escapeRegex, type Labels, literal } from "../logql.js";
import type { Window } from "../window.js";

/** What Alloy, Promtail, Vector, Fluent Bit, OpenTelemetry and the Docker driver call an app, most telling first. */
export const APP_LABELS = [
  "app",
  "app_kubernetes_io_name",
  "compose_service",
  "k8s_deployment_name",
  "service_name",
  "service",
  "swarm_service",
  "container",
  "container_name",
  "k8s_container_name",
  "unit",
  "systemd_unit",
  "syslog_identifier",
  "app_name",
  "application",
  "pod",
  "pod_name",
  "k8s_pod_name",
  "job",
];
export const MACHINE_LABELS = ["host", "hostname", "host_name", "node", "node_name", "nodename", "k8s_node_name"];
export const GROUP_LABELS = ["namespace", "k8s_namespace_name", "compose_project"];

/** What a StatefulSet, or a Deployment, DaemonSet or CronJob, adds to the names of its pods. */
const POD_SUFFIX = "-(?:[0-9]{1,3}|(?:[bcdfghjklmnpqrstvwxz0-9]{6,10}-)?[bcdfghjklmnpqrstvwxz2456789]{5})";
const MOST_VALUES = 30;

/** One way to select streams, and the names that a person might use for it. */
interface Candidate {
  label: string;
  pattern: string;
  /** The label's value, or a workload's name and a star. */
  shown: string;
  names: string[];
}

interface Matcher {
  label: string;
  pattern: string;
  shown: string;
}

export interface Selection {
  /** LogQL has no "or" between labels, so there may be several. No stream matches two. */
  selectors: string[];
  description: string;
}

/** The streams that go by a name, or by `namespace/name`. With none, it throws an error that suggests near names. */
export async function findStreams(client: LokiClient, name: string, window: Window): Promise<Selection> {
  const present = await client.labels(window);
  const appLabels = [...new Set([...client.settings.nameLabels, ...APP_LABELS])];
  const searched = [...appLabels, ...MACHINE_LABELS, ...GROUP_LABELS].filter((label) => present.includes(label));
  const scope = await scopeOf(client, name, present, window);
  const within = scope.matchers.length > 0 ? `{${scope.matchers.join(", ")}}` : undefined;
  const candidates = await Promise.all(
    searched.map(async (label) => candidatesOf(label, await client.labelValues(label, window, within))),
  );
  const hits = findAll(scope.name, candidates.flat(), {
    what: `log stream${scope.shown && ` with ${scope.shown}`}`,
    names: ({ names }) => names,
  });
  // An app wins over a machine or a namespace of the same name.
  const apps = hits.filter(({ label }) => appLabels.includes(label));
  const all = matchersOf(name, apps.length > 0 ? apps : hits);

  const selectorOf = (matcher: Matcher, earlier: Matcher[] = []): string => {
    const excluded = earlier.map(({ label, pattern }) => `${label}!~${literal(pattern)}`);
    return `{${[...scope.matchers, `${matcher.label}=~${literal(matcher.pattern)}`, ...excluded].join(", ")}}`;
  };
  const selectors = all.map((matcher) => selectorOf(matcher));
  const needed = all.length > 1 ? covering(all, await client.series(selectors, window)) : all;
  return {
    selectors: needed.map((matcher, index) => selectorOf(matcher, needed.slice(0, index))),
    description: [scope.shown, needed.map(({ shown }) => shown).join(" or ")].filter(Boolean).join(", "),
  };
}

async function scopeOf(
  client: LokiClient,
  name: string,
  present: string[],
  window: Window,
): Promise<{ name: string; matchers: string[]; shown: string }> {
  const [, group, rest] = /^([^/]+)\/([^/]+)$/.exec(name) ?? [];
  if (group && rest) {
    for (const label of [...GROUP_LABELS, ...MACHINE_LABELS].filter((known) => present.includes(known))) {
      if (!(await client.labelValues(label, window)).includes(group)) continue;
      return { name: rest, matchers: [`${label}=${literal(group)}`], shown: `${label}=${group}` };
    }
  }
  return { name, matchers: [], shown: "" };
}

function candidatesOf(label: string, values: string[]): Candidate[] {
  const exact = values.map((value) => {
    // Collectors write "/sonarr", "media/sonarr" and "sonarr.service".
    const short = value.replace(/^.*\/|\.service$/g, "");
    return { label, pattern: escapeRegex(value), shown: value, names: [value, short] };
  });
  if (!/(?:^|_)pod(?:_name)?$/.test(label)) return exact;
  const suffix = new RegExp(`${POD_SUFFIX}$`);
  const workloads = new Set(values.filter((pod) => suffix.test(pod)).map((pod) => pod.replace(suffix, "")));
  const families = [...workloads].map((name) => ({
    label,
    pattern: escapeRegex(name) + POD_SUFFIX,
    shown: `${name}-*`,
    names: [name],
  }));
  return [...families, ...exact];
}

function matchersOf(name: string, hits: Candidate[]): Matcher[] {
  return [...groupBy(hits, ({ label }) => label)].map(([label, ofLabel]) => {
    const families = ofLabel.filter(({ pattern }) => pattern.endsWith(POD_SUFFIX));
    const kept = ofLabel.filter((hit) => !families.some(({ pattern }) => matchesWhole(pattern, hit.shown)));
    const values = kept.map(({ shown }) => shown);
    if (kept.length > MOST_VALUES) {
      throw new LabError("ambiguous", `${quote(name)} matches ${kept.length}: ${some(values, 10)}`, {
        fix: "Name one.",
      });
    }
    return { label, pattern: kept.map(({ pattern }) => pattern).join("|"), shown: `${label}=${some(values, 4)}` };
  });
}

/** Most streams carry a name in several labels. These are the matchers that add a stream to the ones before. */
function covering(matchers: Matcher[], streams: Labels[]): Matcher[] {
  const firsts = new Set(
    streams.map((stream) => matchers.find(({ label, pattern }) => matchesWhole(pattern, stream[label] ?? ""))),
  );
  return streams.length > 0 ? matchers.filter((matcher) => firsts.has(matcher)) : matchers;
}

function matchesWhole(pattern: string, value: string): boolean {
  return new RegExp(`^(?:${pattern})$`).test(value);
}
