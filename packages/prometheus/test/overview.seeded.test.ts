import { startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import { alertmanager } from "../../alertmanager/src/index.js";
import { prometheus } from "../src/index.js";

test("on the seeded lab, Prometheus and Alertmanager together see one problem", async () => {
  const { PROMETHEUS_URL, ALERTMANAGER_URL } = process.env;
  const server = await startTestServer({
    plugins: [prometheus, alertmanager],
    env: { PROMETHEUS_URL, ALERTMANAGER_URL },
  });
  onTestFinished(() => server.close());
  const [summary, ...problems] = (await server.ask("lab_overview")).split("\n");
  expect(summary).toMatch(/^1 problem\./);
  expect(problems.filter((line) => line.startsWith("- "))).toEqual([
    expect.stringMatching(
      /^- nas \(127.0.0.1:9101\): scrape target down \w+, connection refused; TargetDown is firing$/,
    ),
  ]);
});
