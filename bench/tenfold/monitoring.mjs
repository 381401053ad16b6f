// The real Prometheus and Alertmanager.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isBroken, machine, MACHINES, times } from "./world.mjs";

const ALERTS = ["HighLoad", "ClockSkew", "RebootRequired", "SwapFull", "UnitFailed", "DiskSlow", "TooHot"];

function metricsOf(index) {
  const { name, uuid } = machine(index);
  const disks = ["/", "/var", "/srv", "/home"].flatMap((mount, n) => {
    const labels = `{device="/dev/sda${n}",fstype="ext4",mountpoint="${mount}"}`;
    const free = isBroken(index) && n === 0 ? 4e9 : 60e9;
    return Object.entries({ size: 100e9, free, avail: free }).map(
      ([what, bytes]) => `node_filesystem_${what}_bytes${labels} ${bytes}`,
    );
  });
  return [
    ...disks,
    ...times(4, (cpu) => `node_cpu_seconds_total{cpu="${cpu}",mode="idle"} ${process.uptime() * 0.8}`),
    `node_uname_info{nodename="${name}"} 1`,
    `node_dmi_info{product_uuid="${uuid}"} 1`,
    "node_memory_MemTotal_bytes 4e9\nnode_memory_MemAvailable_bytes 2e9\nnode_boot_time_seconds 1e9\n",
  ].join("\n");
}

export const prometheus = {
  usual: [MACHINES, "machines"],
  proof: "prometheus_hosts",
  args: { query: "node_filesystem_avail_bytes" },
  calls: {
    prometheus_query: { query: "node_filesystem_avail_bytes", since: "5m" },
    prometheus_metrics: { search: "node_filesystem_avail_bytes" },
    prometheus_hosts: { since: "5m" },
  },
  async start(size, { folder, listen, daemon }) {
    const exporter = await listen({ fetch: ({ url }) => new Response(metricsOf(Number(url.split("/").at(-1)))) });
    const static_configs = times(size, (i) => ({
      targets: [new URL(exporter).host],
      labels: { instance: `${machine(i).ip}:9100`, __metrics_path__: `/${i}` },
    }));
    const rules = times(size * 2, (i) => ({ alert: `Rule${i}`, expr: `up{job="job-${i}"} == 0` }));
    const full = { alert: "DiskFull", expr: "node_filesystem_avail_bytes < 5e9" };
    const groups = [
      { name: "disks", interval: "3s", rules: [full] },
      { name: "jobs", rules },
    ];
    const config = {
      rule_files: ["rules.yml"],
      scrape_configs: [{ job_name: "node", scrape_interval: "4s", static_configs }],
    };
    writeFileSync(join(folder, "rules.yml"), JSON.stringify({ groups }));
    writeFileSync(join(folder, "prometheus.yml"), JSON.stringify(config));
    const query = encodeURIComponent(`count(count_over_time(up[1m]) > 1) == ${size}`);
    const { url } = await daemon(
      "prometheus",
      [`/api/v1/query?query=${query}`, /"value"/],
      ["--config.file=prometheus.yml", "--storage.tsdb.path=prometheus"],
    );
    return { url };
  },
};

export const alertmanager = {
  usual: [50, "alerts"],
  proof: "alertmanager_alerts",
  // A fifth are silenced.
  shown: (size) => `${size * 0.8} firing`,
  plans: { alertmanager_silence: { name: "HighLoad" }, alertmanager_unsilence: { name: "Planned" } },
  async start(size, { folder, daemon }) {
    const config = { route: { receiver: "nobody" }, receivers: [{ name: "nobody" }] };
    writeFileSync(join(folder, "alertmanager.yml"), JSON.stringify(config));
    const { url, direct } = await daemon(
      "prometheus-alertmanager",
      ["/-/ready", /OK/],
      ["--config.file=alertmanager.yml", "--storage.path=alertmanager", "--cluster.listen-address="],
    );
    const post = (what, body) =>
      fetch(`${direct}/api/v2/${what}`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      });
    const period = { startsAt: new Date(), endsAt: new Date(Date.now() + 3_600_000) };
    const labelsOf = (i) => ({
      alertname: ALERTS[i % ALERTS.length],
      instance: `${machine(i).ip}:9100`,
      severity: "warning",
    });
    const silenced = [["alertname", "Planned"], ...times(size / 5, (i) => ["instance", labelsOf(i * 5).instance])];
    for (const [name, value] of silenced) {
      const matchers = [{ name, value, isRegex: false }];
      await post("silences", { matchers, ...period, createdBy: "admin", comment: "Maintenance" });
    }
    await post(
      "alerts",
      times(size, (i) => ({ labels: labelsOf(i), annotations: { summary: `vm-${i} is unwell` }, ...period })),
    );
    return { url };
  },
};
