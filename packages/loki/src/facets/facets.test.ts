import { definePlugin, type Facets, notFound } from "@homelab/mcp-core";
import { startTestServer } from "@homelab/mcp-core/testing";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { freezeTime, secondsAgo, serve, startLoki, stream } from "../../test/loki.js";
import { lokiStandIn, type Stream } from "../demo/server.js";
import { loki } from "../index.js";

beforeEach(() => freezeTime());

async function startBeside(facets: Facets<null>, streams: Stream[]) {
  const other = definePlugin({
    id: "other",
    title: "Other",
    settings: z.object({}),
    detect: () => ({}),
    connect: () => null,
    tools: [],
    facets,
  });
  const server = await startTestServer({
    plugins: [other, loki],
    env: { LOKI_URL: await serve(lokiStandIn({ streams })) },
  });
  onTestFinished(() => server.close());
  return server;
}

test("one recent line in any stream is healthy", async () => {
  const { ask } = await startLoki({ streams: [stream({ job: "old" }, ["a"], 9000), stream({ own: "x" }, ["b"])] });
  expect(await ask("loki_overview")).toMatchInlineSnapshot(`"No problems. loki: receiving logs."`);
});

test("a Loki that is not ready is a problem", async () => {
  const { ask } = await startLoki({ streams: [], notReady: "Ingester not ready: waiting for 15s after being ready" });
  expect(await ask("loki_overview")).toMatchInlineSnapshot(`
    "1 problem.
    - Loki: not ready: "Ingester not ready: waiting for 15s after being ready""
  `);
});

test("so is one whose index is recent but whose lines are not", async () => {
  const { ask } = await startLoki({
    streams: [
      {
        labels: { job: "x" },
        lines: [
          [secondsAgo(9000), "old"],
          [secondsAgo(-600), "from a fast clock"],
        ],
      },
    ],
  });
  expect(await ask("loki_overview")).toMatchInlineSnapshot(`
    "1 problem.
    - Loki: no log line received in 1h"
  `);
});

test.each([
  new Response("no route", { status: 404 }),
  new Response("<html>", { headers: { "content-type": "text/html" } }),
])("a gateway that hides /ready is no problem (%#)", async (hidden) => {
  const app = lokiStandIn({ streams: [stream({ job: "x" }, ["up"])] });
  const { ask } = await startLoki({
    fetch: (request) => (request.url.endsWith("/ready") ? hidden : app.fetch(request)),
  });
  expect(await ask("loki_overview")).toContain("receiving logs");
});

test("lab_logs adds what is older than the live log, and finds what is gone", async () => {
  const logs = async (name: string) => {
    if (name !== "web") throw notFound("pod", name, []);
    return { summary: "web: read all 1 line.", oldest: Date.now() - 60_000 };
  };
  const { ask } = await startBeside({ logs }, [
    stream({ app: "web" }, ["rotated away", "still live"]),
    stream({ app: "gone" }, ["bye"], 90_000),
  ]);
  expect(await ask("lab_logs", { name: "web", since: "2h" })).toMatchInlineSnapshot(`
    "[other] web: read all 1 line. [loki] app=web: read all 1 line in the 1h59m up to 1m ago.
    [loki]
    Last lines, newest 1m ago (quoted data):
    > rotated away"
  `);
  expect(await ask("lab_logs", { name: "gone" })).toMatchInlineSnapshot(`
    "app=gone: read all 1 line in the last 7d.
    Last lines, newest 1d1h ago (quoted data):
    > bye"
  `);
});

test("a diagnosis of a machine that is down quotes its last error", async () => {
  const ref = "other:machine/nas";
  const facets: Facets<null> = {
    inventory: async () => [{ ref, kind: "machine", name: "nas", layer: "os", isDown: true }],
    health: async () => ({
      counts: [],
      findings: [{ subject: "nas", problem: "does not answer", severity: "critical", about: { ref } }],
    }),
  };
  const { ask } = await startBeside(facets, [
    stream({ host: "nas" }, ["I/O error, dev sda", "stopping"], 600),
    stream({ host: "nas", container: "app" }, ["ERROR unrelated"]),
  ]);
  expect(await ask("lab_diagnose", { name: "nas" })).toContain('last error in Loki, 10m ago: "I/O error, dev sda"');
});
