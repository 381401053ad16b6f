import { DEMO_DOMAIN, minutesAgo } from "@homelab/mcp-core/demo";
import { DEMO_ALERTS } from "@homelab/prometheus-model/demo";
import { demoLoki, demoPrometheus } from "./backends.js";
import type { GrafanaState, StoredAnnotation, StoredDashboard } from "./state.js";

const FILLING = "FilesystemAlmostFull";
export const DEMO_URL = `https://grafana.${DEMO_DOMAIN}`;

/** The Grafana of the lab in docs/demo.md. */
export function demoState(): GrafanaState {
  const filling = DEMO_ALERTS.filter(({ labels }) => labels.alertname === FILLING).map(
    ({ labels, annotations, since }) => ({
      labels: { ...labels, grafana_folder: "Lab" },
      annotations,
      state: "Alerting",
      activeAt: new Date(since).toISOString(),
    }),
  );
  const rules = [
    { name: FILLING, state: "firing", health: "ok", alerts: filling },
    {
      name: "UPS on battery",
      state: "inactive",
      health: "ok",
      alerts: [{ labels: { alertname: "UPS on battery" }, state: "Normal" }],
    },
  ];
  return {
    token: "canary-grafana-token-5d21",
    sources: [
      {
        uid: "prom",
        name: "Prometheus",
        type: "prometheus",
        url: "http://prometheus.monitoring:9090",
        isDefault: true,
        jsonData: { timeInterval: "30s" },
        backend: demoPrometheus,
      },
      {
        uid: "loki",
        name: "Loki",
        type: "loki",
        url: "http://grafana:canary-grafana-loki-08aa@loki.monitoring:3100",
        backend: demoLoki,
      },
      {
        uid: "am",
        name: "Alertmanager",
        type: "alertmanager",
        url: "http://alertmanager.monitoring:9093",
        jsonData: { apiKey: "canary-grafana-json-c3e4" },
      },
    ],
    dashboards: [nodes(), logs(), storage()],
    libraryPanels: { "disk-used": diskPanel(1, "") },
    annotations: [
      {
        ...note(1, 3 * 24 * 60, "Replaced the UPS battery"),
        tags: ["maintenance"],
        login: "admin",
        dashboardUID: "nodes",
      },
      {
        ...note(2, 24 * 60, `${FILLING} {mountpoint=/mnt/tank} - B=0.9`),
        alertId: 1,
        prevState: "Pending",
        newState: "Alerting",
      },
      {
        ...note(3, 25, "Deployed zigbee2mqtt, see https://ci:canary-grafana-note-6f90@woodpecker.lab.example"),
        tags: ["deploy"],
        login: "sa-ci",
      },
    ],
    ruleGroups: [{ name: "every-minute", file: "Lab", rules }],
    notified: filling.map(({ labels }) => ({ labels, status: { state: "active" } })),
  };
}

function note(id: number, minutes: number, text: string): StoredAnnotation {
  return { id, text, time: minutesAgo(minutes), timeEnd: minutesAgo(minutes), tags: [] };
}

function panel(id: number, title: string, unit: string, expr: string): object {
  const targets = [{ refId: "A", expr, legendFormat: "__auto" }];
  return {
    id,
    title,
    type: "timeseries",
    datasource: { type: "prometheus", uid: "${ds}" },
    fieldConfig: { defaults: { unit } },
    targets,
  };
}

function diskPanel(id: number, matchers: string): object {
  const used = `1 - node_filesystem_avail_bytes{${matchers}} / node_filesystem_size_bytes`;
  return { ...panel(id, "Disk used", "percentunit", used), datasource: matchers ? { uid: "${ds}" } : { uid: "prom" } };
}

/** As provisioning leaves a dashboard: no variable has a saved value. */
function nodes(): StoredDashboard {
  const variable = { type: "query", datasource: { uid: "${ds}" }, current: {}, options: [] };
  const list = [
    { name: "ds", type: "datasource", query: "prometheus", current: {} },
    { ...variable, name: "job", query: { query: "label_values(node_uname_info, job)" } },
    {
      ...variable,
      name: "node",
      query: 'label_values(node_uname_info{job="$job"}, instance)',
      multi: true,
      includeAll: true,
    },
  ];
  const panels = [
    panel(
      1,
      "CPU busy",
      "percentunit",
      '1 - avg by (instance) (rate(node_cpu_seconds_total{mode="idle",instance=~"$node"}[$__rate_interval]))',
    ),
    panel(2, "Memory available", "bytes", 'node_memory_MemAvailable_bytes{instance=~"$node"}'),
    { id: 3, type: "row", title: "Storage", collapsed: true, panels: [diskPanel(4, 'instance=~"$node"')] },
  ];
  const [uid, title] = ["nodes", "Nodes"];
  return {
    uid,
    title,
    folderTitle: "Lab",
    tags: ["linux"],
    body: { uid, title, time: { from: "now-24h" }, templating: { list }, panels },
  };
}

/** In the layout of before Grafana 5. */
function logs(): StoredDashboard {
  const list = [
    { name: "app", type: "query", datasource: "Loki", query: "label_values(app)", current: { value: "zigbee2mqtt" } },
    { name: "find", type: "textbox", query: "" },
  ];
  const lines = {
    id: 1,
    title: "Lines",
    type: "logs",
    datasource: "Loki",
    targets: [{ refId: "A", expr: '{app="$app"} |= "$find"' }],
  };
  const [uid, title] = ["app-logs", "App logs"];
  return {
    uid,
    title,
    folderTitle: "Lab",
    body: { uid, title, time: { from: "now-1h" }, templating: { list }, rows: [{ panels: [lines] }] },
  };
}

/** In the layout of Grafana 12. */
function storage(): StoredDashboard {
  const elements = {
    disk: { kind: "LibraryPanel", spec: { id: 1, title: "Disk used", libraryPanel: { uid: "disk-used" } } },
  };
  const spec = { title: "Storage", timeSettings: { from: "now-7d" }, variables: [], elements };
  return {
    uid: "storage",
    title: spec.title,
    tags: ["nas", "zfs"],
    body: { apiVersion: "dashboard.grafana.app/v2beta1", metadata: { name: "storage" }, spec },
  };
}
