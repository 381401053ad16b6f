// Inputs far beyond the usual stay within the budget, and still say what matters. `npm run bench` measures their memory.
import { plugins } from "@homelab/mcp";
import { expect, test } from "vitest";
import { withProxiedLab } from "./faults-lab.js";
import { type Exchange, type Fault, pour } from "./faults-proxy.js";
import { crashesIn } from "./sweep.js";

const BUDGET = 8000;
const MB = 1_000_000;
const only = (id: string) => plugins.filter((plugin) => plugin.id === id);

/** The answer to one call, while `fault` answers the requests whose path matches. */
function answerWhile(id: string, path: RegExp, fault: Fault, tool: string, args = {}) {
  return withProxiedLab(only(id), { timeout: 120 }, async ({ homelab, proxies }) => {
    proxies[id]![0]!.fault = (exchange) => (path.test(exchange.request.url!) ? fault(exchange) : exchange.pass());
    const { text } = await homelab.call(tool, args);
    expect(text.length).toBeLessThanOrEqual(BUDGET);
    return text;
  });
}

/** Docker puts each piece of output in a frame that says its stream and length. */
function framed(text: string) {
  const header = Buffer.from([1, 0, 0, 0, 0, 0, 0, 0]);
  header.writeUInt32BE(text.length, 4);
  return Buffer.concat([header, Buffer.from(text)]);
}

const LOG_SOURCES = [
  { id: "k8s", path: /\/log\?/, tail: "tailLines", name: "grafana", wrap: (text: string) => text },
  { id: "docker", path: /\/logs\?/, tail: "tail", name: "pihole", wrap: framed },
];

function logOf({ tail, wrap }: (typeof LOG_SOURCES)[number], lines: string[]): Fault {
  const time = new Date().toISOString();
  return ({ request, response }: Exchange) => {
    const wanted = lines.slice(-Number(new URL(request.url!, "http://host").searchParams.get(tail)));
    function* batches() {
      for (let at = 0; at < wanted.length; at += 1000) {
        const batch = wanted.slice(at, at + 1000).map((line) => `${time} ${line}\n`);
        yield wrap(batch.join(""));
      }
    }
    return pour(response, "application/vnd.docker.multiplexed-stream", batches());
  };
}

test.each(LOG_SOURCES)("$id finds the one error early in a 30 MB log", async (source) => {
  const lines = Array.from({ length: 150_000 }, (_, index) => `INFO served ${1e6 + index} `.padEnd(199, "."));
  lines[7] = "ERROR the disk is full";
  const text = await answerWhile(source.id, source.path, logOf(source, lines), `${source.id}_logs`, {
    name: source.name,
  });
  expect(text).toContain("read all 150000 lines");
  expect(text).toContain("ERROR the disk is full");
});

test.each(LOG_SOURCES)("$id reads past a line of 5 MB", async (source) => {
  const log = logOf(source, ["the first line", "word ".repeat(MB), "the last line"]);
  const text = await answerWhile(source.id, source.path, log, `${source.id}_logs`, { name: source.name });
  expect(text).toMatch(/the first line\n> word word .*…\n> the last line/);
});

test("a range query over every series is summed up, or refused with the way to narrow it", async () => {
  const everySeries = (count: number): Fault => {
    return ({ request, response }) => {
      const now = Math.floor(Date.now() / 1000);
      const values = [180, 120, 60, 0].map((ago) => [now - ago, String(ago)]);
      const series = () => Array.from({ length: count }, (_, id) => ({ metric: { __name__: `m${id}` }, values }));
      const data = request.url!.includes("query_range")
        ? { resultType: "matrix", result: series() }
        : { resultType: "vector", result: [{ metric: {}, value: [now, String(count)] }] };
      return pour(response, "application/json", [JSON.stringify({ status: "success", data })]);
    };
  };
  const args = { query: '{__name__=~".+"}', since: "1h" };
  const ask = (count: number) => answerWhile("prometheus", /__name__/, everySeries(count), "prometheus_query", args);
  expect(await ask(10_000)).toContain("10000 series");
  expect(await ask(1_000_000)).toMatch(/1000000 series, too many for a range.*sum by/);
});

test.each(["alertmanager_alerts", "alertmanager_overview"])("%s counts 2,000 alerts", async (tool) => {
  const manyAlerts: Fault = async ({ response, real }) => {
    const model = JSON.parse((await real()).body.toString()).find(({ status }: any) => status.state === "active");
    const alerts = Array.from({ length: 2000 }, (_, id) => ({
      ...model,
      fingerprint: String(id),
      labels: { alertname: `Rule${id % 200}`, instance: `host-${id}:9100`, severity: "warning" },
    }));
    await pour(response, "application/json", [JSON.stringify(alerts)]);
  };
  expect(await answerWhile("alertmanager", /\/alerts/, manyAlerts, tool)).toMatch(/2000 (?:alerts )?firing/);
});

test("50 calls at once each get their own answer", () =>
  withProxiedLab(plugins, { timeout: 120 }, async ({ ask }) => {
    const calls = [
      ["k8s_list_pods", {}, /Pods: \d+/],
      ["docker_list_containers", {}, /Containers on dockerbox/],
      ["proxmox_list_guests", {}, /k3s-1/],
      ["prometheus_query", { query: "up" }, /series: up/],
      ["lab_call", { name: "alertmanager_alerts" }, /Alerts: /],
    ] as const;
    const fifty = Array.from({ length: 10 }, () => calls).flat();
    const answers = await Promise.all(
      fifty.map(async ([call, args, says]) => ({ call, says, text: await ask(call, args) })),
    );
    expect(answers.filter(({ text, says }) => !says.test(text))).toEqual([]);
    expect(crashesIn(answers)).toEqual([]);
  }));
