import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, planIn } from "@homelab/mcp-core/testing";
import { expect, test, vi } from "vitest";
import * as lab from "./service.js";

const FOLDER = join(lab.ROOT, "deploy/monitoring");

test("every query of the dashboard and every alert rule works on a Prometheus that scrapes us", async () => {
  const { url, command, child } = await lab.startService({
    HOMELAB_WRITES: "docker",
    PROMETHEUS_URL: process.env.PROMETHEUS_URL!,
    LOKI_URL: `http://127.0.0.1:${await freePort()}`,
  });
  const [folder, address] = [lab.scratch(), `127.0.0.1:${await freePort()}`];
  const job = {
    job_name: "homelab-mcp",
    authorization: { credentials: await command("token", "add", "prometheus") },
    static_configs: [{ targets: [new URL(url).host] }],
  };
  const config = {
    global: { scrape_interval: "2s", evaluation_interval: "1s" },
    rule_files: [join(FOLDER, "alerts.yaml")],
    scrape_configs: [job],
  };
  writeFileSync(join(folder, "prometheus.yml"), JSON.stringify(config));
  lab.startProgram("prometheus", [
    `--config.file=${folder}/prometheus.yml`,
    `--storage.tsdb.path=${folder}/data`,
    `--web.listen-address=${address}`,
  ]);
  const valuesOf = async (query: string): Promise<any[]> =>
    (await (await fetch(`http://${address}/api/v1/query?${new URLSearchParams({ query })}`)).json()).data.result;
  const untilFound = (query: string) =>
    vi.waitFor(async () => {
      if ((await valuesOf(query)).every(({ value }) => value[1] === "NaN")) throw new Error(`No value for ${query}`);
    }, lab.PATIENTLY);
  const untilAlert = (name: string) => untilFound(`ALERTS{alertname="HomelabMcp${name}"}`);

  const { call } = await lab.connect("1.x", url);
  const mistype = () => call("docker_inspect", { name: "no-such-container" });
  await Promise.all([call("prometheus_query", { query: "up" }), mistype()]);
  await untilFound('homelab_tool_calls_total{tool="docker_inspect"}');
  await untilAlert("SystemUnreachable");
  expect((await valuesOf("ALERTS")).map(({ metric }) => [metric.alertname, metric.system])).toEqual([
    ["HomelabMcpSystemUnreachable", "loki"],
  ]);

  const broken = await lab.createContainer([], ["/no-such-program"]);
  const plan = planIn(await call("docker_start", { name: broken.name }));
  await call("docker_restart", { name: "pihole" });
  await untilAlert("PlanWaiting");
  expect(await call("lab_confirm", plan)).toContain("cannot start");
  await untilAlert("ChangeFailed");
  for (let n = 0; n < 20; n++) await mistype();
  await untilAlert("CallsFailing");

  const { panels } = JSON.parse(readFileSync(join(FOLDER, "dashboard.json"), "utf8"));
  const queries: string[] = panels.flatMap(({ targets }) => targets.map(({ expr }) => expr));
  expect(queries.length).toBeGreaterThan(10);
  for (const query of queries)
    await untilFound(query.replaceAll("$job", "homelab-mcp").replace(/\$__(?:rate_interval|range)/g, "5m"));

  child.kill("SIGTERM");
  await untilAlert("Down");
  const { groups } = (await (await fetch(`http://${address}/api/v1/rules`)).json()).data;
  expect(groups[0].rules.map(({ health }) => health)).toEqual(Array(5).fill("ok"));
});
