// The demo's day of history, loaded into a real Prometheus and a real VictoriaMetrics.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { definePlugin, groupBy } from "@homelab/mcp-core";
import { minutesAgo } from "@homelab/mcp-core/demo";
import { serveStandIn, startTestServer, type TestServer } from "@homelab/mcp-core/testing";
import { encode } from "gpt-tokenizer";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eventually, freeAddress, startDaemon } from "../../prometheus-model/test/daemon.js";
import { type Series, SERIES } from "../src/demo/series.js";
import { prometheus } from "../src/index.js";

const folder = mkdtempSync(join(tmpdir(), "prometheus-"));
const closing = new AbortController();
const cleanups: (() => unknown)[] = [];
afterAll(async () => {
  closing.abort();
  for (const cleanup of cleanups.reverse()) await cleanup();
  rmSync(folder, { recursive: true, force: true });
});

function file(name: string, content: string | object) {
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  return join(folder, name);
}

// A second plugin makes it an aggregator, which has lab_changes.
const other = definePlugin({
  id: "other",
  title: "Other",
  settings: prometheus.settings,
  connect: () => ({}),
  tools: [],
});

async function connect(env: Record<string, string>, plugins = [prometheus]) {
  const server = await startTestServer({ plugins, env: { HOMELAB_TOOLS: "all", ...env } });
  cleanups.push(() => server.close());
  return server;
}

async function startPrometheus(name: string, config: object, flags: string[] = [], address?: string) {
  address ??= await freeAddress();
  const args = [
    `--config.file=${file(`${name}.yml`, config)}`,
    `--storage.tsdb.path=${join(folder, name)}`,
    `--web.listen-address=${address}`,
  ];
  const prefix = flags.some((flag) => flag.includes("/prom")) ? "/prom" : "";
  const daemon = await startDaemon("prometheus", [...args, ...flags], `http://${address}${prefix}/-/ready`);
  cleanups.push(daemon.stop);
  return { address, ...daemon };
}

const MINUTES = [
  ...Array.from({ length: 140 }, (_, index) => 1470 - index * 10),
  ...Array.from({ length: 141 }, (_, index) => 70 - index / 2),
];
const box = { instance: "192.0.2.50:9100", job: "node" };
const constant = (name: string, labels: object, value: number): Series => ({
  labels: { __name__: name, ...labels },
  at: () => value,
});
const disk = (mountpoint: string, fstype: string, free: Series["at"], device = mountpoint): Series[] => {
  const labels = { ...box, device, mountpoint, fstype };
  return [
    constant("node_filesystem_size_bytes", labels, 1e12),
    ...["free", "avail"].map((kind) => ({
      labels: { __name__: `node_filesystem_${kind}_bytes`, ...labels },
      at: free,
    })),
  ];
};
const daysAgo = (time: number) => (minutesAgo(0) - time) / 86_400_000;
const plex = { name: "plex", image: "plex" };
const HISTORY: Series[] = [
  ...SERIES,
  constant("node_uname_info", { ...box, nodename: "box" }, 1),
  {
    labels: { __name__: "node_boot_time_seconds", ...box },
    at: (time) => Math.floor(minutesAgo(time > minutesAgo(15) ? 15 : 9000) / 1000),
  },
  ...disk("/filling", "ext4", (time) => 3e11 + 1e11 * daysAgo(time)),
  ...disk("/young", "ext4", (time) => (daysAgo(time) < 0.04 ? 3e11 + 9e11 * daysAgo(time) : undefined)),
  ...disk("/mnt/media", "cifs", () => 9e10, "//192.0.2.40/media"),
  ...disk("/mnt/backups", "nfs4", () => 9e10, "nas:/mnt/tank/backups"),
  ...disk("/snap/core", "squashfs", () => 0),
  ...disk("/archive", "ext4", () => 0),
  constant("node_filesystem_readonly", { ...box, device: "/archive", mountpoint: "/archive", fstype: "ext4" }, 1),
  constant("container_memory_working_set_bytes", plex, 500 * 2 ** 20),
  constant("container_spec_memory_limit_bytes", plex, 512 * 2 ** 20),
  ...Array.from({ length: 4000 }, (_, index) => ({
    labels: { __name__: `crowd_${index % 50}`, id: String(index) },
    at: (time: number) => (time > minutesAgo(10) ? index : undefined),
  })),
];

function exposition(stamp: (time: number) => number) {
  const families = groupBy(HISTORY, ({ labels }) => labels.__name__);
  const lines = [...families.values()].flat().flatMap(({ labels: { __name__, ...labels }, at }) => {
    const pairs = Object.entries(labels).map(([name, value]) => `${name}="${value}"`);
    const samples = MINUTES.map(minutesAgo).filter((time) => at(time) !== undefined);
    return samples.map((time) => `${__name__}{${pairs}} ${at(time)} ${stamp(time)}\n`);
  });
  return lines.join("");
}

const STORES = {
  async Prometheus() {
    const history = file("history.txt", `${exposition((time) => time / 1000)}# EOF\n`);
    const args = [
      "tsdb",
      "create-blocks-from",
      "openmetrics",
      "--max-block-duration=60h",
      history,
      join(folder, "history"),
    ];
    await promisify(execFile)("promtool", args);
    return (await startPrometheus("history", {})).address;
  },
  async VictoriaMetrics() {
    const address = await freeAddress();
    const args = [`-httpListenAddr=${address}`, `-storageDataPath=${join(folder, "victoria")}`];
    cleanups.push((await startDaemon("victoria-metrics", args, `http://${address}/health`)).stop);
    await fetch(`http://${address}/api/v1/import/prometheus`, { method: "POST", body: exposition((time) => time) });
    await eventually(async () => {
      await fetch(`http://${address}/internal/force_flush`);
      const counted = await fetch(`http://${address}/api/v1/query?nocache=1&query=count({__name__=~"crowd.*"})`);
      expect(await counted.text()).toContain('"4000"');
    });
    return address;
  },
};

describe.each(Object.entries(STORES))("%s with a day of history", (_, start) => {
  let server: TestServer;
  let address: string;
  beforeAll(async () => {
    address = await start();
    server = await connect({ PROMETHEUS_URL: address }, [prometheus, other]);
  });

  test("the overview names the outage and the disks in trouble, and no others", async () => {
    const overview = await server.ask("lab_overview");
    expect(overview).toMatch(/^3 problems/);
    expect(overview).toMatch(/k3s-3 \(192.0.2.23:9100\): node scrape target down (39|4\d)m/);
    expect(overview).toContain("nas: /mnt/tank 91% full, 657Gi free, full in about 9d");
    expect(overview).toContain("box: /filling 70% full, 279Gi free, full in about 3d");
  });

  test("what uses the most CPU, memory and disk, and the trend", async () => {
    const answer = await server.ask("prometheus_hosts", { since: "1h" });
    expect(answer).toMatch(/\| up\ndockerbox \| \d\d% of 4 cores \| 77% of 8Gi/);
    expect(answer).toContain("k3s-3 | not reporting");
    expect(answer).toMatch(/CPU cores: jellyfin 1\.\d.*\nMemory: immich 1.9Gi/);
    expect(answer).toMatch(/CPU over 1h:\n.*\ndockerbox \| \d\d% \| \d\d% \| 6\d%/);
  });

  test("the timeline has alerts starting and reboots", async () => {
    const timeline = await server.ask("lab_changes", { since: "1h" });
    expect(timeline).toMatch(/box.*booted/);
    expect(timeline.match(/\w+ began firing/g)?.sort()).toEqual(
      ["KubeDeploymentReplicasMismatch", "KubeNodeNotReady", "TargetDown"].map((name) => `${name} began firing`),
    );
  });

  test("a diagnosis gets a container's memory as evidence", async () => {
    const { evidence } = prometheus.facets!;
    const { client } = await server.homelab.lab.instances[0]!.context();
    expect(await evidence!({ ref: "docker:container/plex", kind: "container", name: "plex" }, { client })).toEqual([
      "memory peaked at 500Mi of its 512Mi limit in the last hour",
    ]);
    expect(await evidence!({ ref: "k8s:Pod/a/b", kind: "pod", name: 'b"}', namespace: "a" }, { client })).toEqual([]);
    expect(await evidence!({ ref: "x:y/nas", kind: "VM", name: "nas", layer: "guest" }, { client })).toEqual([
      "/mnt/tank 91% full, 657Gi free, full in about 9d",
    ]);
  });

  test("a range over every series stays small", async () => {
    const before = process.memoryUsage().heapUsed;
    const answer = await server.ask("prometheus_query", { query: '{__name__=~".+"}', since: "1h" });
    expect(process.memoryUsage().heapUsed - before).toBeLessThan(100 * 2 ** 20);
    expect(answer).toMatch(/^4\d{3} series over 1h/);
    expect(encode(answer).length).toBeLessThan(700);
  });

  test.each([
    ["node_lod1", "Did you mean node_load1?"],
    ['up{job="nod"}', "Did you mean node?"],
    ['up{jop="node"}', "Did you mean job?"],
    ["rat(up[5m])", "Did you mean rate?"],
    ["sum(rate(up[5m])", 'Add the missing ")"'],
    ["up{job=node}", "double quotes"],
  ])("%s fails with: %s", async (query, fix) => {
    expect(await server.fail("prometheus_query", { query })).toContain(fix);
    expect(await server.fail("prometheus_query", { query, since: "1h" })).toContain(fix);
  });

  test("a label is copied or searched only if it holds no credential", async () => {
    const cut = (label: string) => ({
      query: `label_replace(router_ddns_info, "x", "$1", "${label}", ".*([a-z-]{5}).*")`,
    });
    expect(await server.ask("prometheus_query", cut("job"))).toContain("x=outer");
    const searches = ['{upstream=~".*:c.*"}', 'label_match(router_ddns_info, "upstream", ".*:c.*")'];
    for (const probe of [cut("upstream"), ...searches.map((query) => ({ query }))])
      expect(await server.fail("prometheus_query", probe)).toContain('"upstream" holds a credential');
  });

  test("metrics are found, and labels keep their secrets", async () => {
    expect(await server.ask("prometheus_metrics", { search: "memory avail" })).toContain(
      "node_memory_MemAvailable_bytes",
    );
    const answer = await server.ask("prometheus_metrics", { search: "router_ddns_info" });
    expect(answer).toContain("api_key: [redacted]");
    expect(answer).not.toContain("canary-");
    expect(await server.ask("prometheus_rules")).toBe("This server evaluates no rules.");
  });

  test.each([
    "sum by (job) (up)",
    "sum(node_memory_MemTotal_bytes - node_memory_MemAvailable_bytes)",
    'count without (cpu, instance) (node_cpu_seconds_total{mode!~"user|system"})',
    'round(100 * avg(rate(node_cpu_seconds_total{mode="idle"}[20m])), 5)',
    'max(-node_load1 * on (instance) up{job="node"} < bool 0) + 2 ^ 3',
  ])("the demo agrees on %s", async (query) => {
    const demo = await startTestServer({ plugins: [prometheus], demo: true });
    cleanups.push(() => demo.close());
    const args = { query, until: String(minutesAgo(2)) };
    const rows = (answer: string) => answer.split("\n").slice(1).sort();
    expect(rows(await demo.ask("prometheus_query", args))).toEqual(rows(await server.ask("prometheus_query", args)));
  });
});

test("failing rules, failed reloads and down targets are problems; pending alerts and credentials do not show", async () => {
  const [address, dead] = [await freeAddress(), await freeAddress()];
  const rules = [
    { record: "broken", expr: "up + on () up" },
    { alert: "Later", expr: "up == 1", for: "1h" },
    { alert: "Watchdog", expr: "vector(1)" },
  ];
  const config = {
    global: { scrape_interval: "1s", evaluation_interval: "1s" },
    rule_files: [file("rules.yml", { groups: [{ name: "test", rules }] })],
    scrape_configs: [
      { job_name: "self", static_configs: [{ targets: [address] }] },
      { job_name: "camera", params: { pin: ["canary-pin"] }, static_configs: [{ targets: [dead] }] },
    ],
  };
  const { reload } = await startPrometheus("live", config, [], address);
  file("live.yml", "not: a configuration");
  reload();
  const server = await connect({ PROMETHEUS_URL: address });
  const overview = await eventually(async () => {
    const text = await server.ask("prometheus_overview");
    expect(text).toMatch(/^3 problems/);
    return text;
  });
  expect(overview).toMatch(/camera \(127.0.0.1:\d+\): scrape target down.*, connection refused/);
  expect(overview).toMatch(/broken \(Prometheus rule\): cannot be evaluated: "found duplicate series/);
  expect(overview).toContain("prometheus config reload failed");
  expect(overview + (await server.ask("prometheus_targets", { name: "camera" }))).not.toContain("canary-");
});

test("VictoriaMetrics' own scrape targets, with why one is down", async () => {
  const [address, dead] = [await freeAddress(), await freeAddress()];
  const job = {
    job_name: "camera",
    scrape_interval: "1s",
    params: { pin: ["canary-pin"] },
    static_configs: [{ targets: [dead] }],
  };
  const args = [
    `-httpListenAddr=${address}`,
    `-storageDataPath=${join(folder, "scraping")}`,
    `-promscrape.config=${file("scrape.yml", { scrape_configs: [job] })}`,
  ];
  cleanups.push((await startDaemon("victoria-metrics", args, `http://${address}/health`)).stop);
  const server = await connect({ PROMETHEUS_URL: address });
  await eventually(async () => {
    expect(await server.ask("prometheus_overview")).toMatch(/camera \(.*\): scrape target down.*, connection refused/);
  });
  expect(await server.ask("prometheus_targets", { name: "camera" })).not.toContain("canary-");
});

describe("addresses and credentials", () => {
  const one = { query: "1 + 1" };

  test("a server that is down at start, under a path prefix, with a trailing slash and no scheme", async () => {
    const address = await freeAddress();
    const server = await connect({ PROMETHEUS_URL: `${address}/prom/` });
    expect(await server.fail("prometheus_query", one)).toContain("connection refused");
    await startPrometheus("prefixed", {}, [`--web.external-url=http://${address}/prom`], address);
    expect(await server.ask("prometheus_query", one)).toBe("Value: 2");
    const misled = await connect({ PROMETHEUS_URL: `${address}/other` });
    expect(await misled.fail("prometheus_rules")).toContain("404");
  });

  test("user:password in the URL, and a token file that ends in a newline, behind a proxy", async () => {
    const { address } = await startPrometheus("guarded", {});
    const accepted = [`Basic ${btoa("me:canary-p@ss")}`, "Bearer canary-token"];
    const forward = async (request: Request) => {
      if (!accepted.includes(request.headers.get("authorization") ?? "")) return new Response("no", { status: 401 });
      const { pathname, search } = new URL(request.url);
      return new Response(await (await fetch(`http://${address}${pathname}${search}`)).text());
    };
    const proxy = await serveStandIn({ fetch: forward }, closing.signal);
    const basic = await connect({ PROMETHEUS_URL: proxy.replace("//", "//me:canary-p%40ss@") });
    const bearer = await connect({ PROMETHEUS_URL: proxy, PROMETHEUS_TOKEN_FILE: file("token", "canary-token\n") });
    const wrong = await connect({ PROMETHEUS_URL: proxy.replace("//", "//me:canary-wrong@") });
    expect(await basic.ask("prometheus_query", one)).toBe("Value: 2");
    expect(await bearer.ask("prometheus_query", one)).toBe("Value: 2");
    expect(await wrong.fail("prometheus_query", one)).toBe(
      `Prometheus at ${proxy} answered 401: no. Check the credentials in the settings.`,
    );
  });
});
