import { readFileSync } from "node:fs";
import { plugins } from "@homelab/mcp";
import { serveStandIn, startTestServer, type TestServer } from "@homelab/mcp-core/testing";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { crashesIn, leaksIn, sweep } from "./sweep.js";

const { KUBECONFIG, DOCKER_HOST, PROMETHEUS_URL, ALERTMANAGER_URL } = process.env;
const env = { KUBECONFIG, DOCKER_HOST, PROMETHEUS_URL, ALERTMANAGER_URL };

/** Each planted problem, and the value that tells its cause. */
const PLANTED = {
  alertmanager: /undefined receiver slack-ops/,
  loki: /OOM.*16Mi/,
  radarr: /radarr:5\.99/,
  sonarr: /sonarr-api/,
  tdarr: /64 CPU/,
  plex: /longhron/,
  "home-assistant": /8080.*8123/,
  mosquitto: /app=mosquito\b.*app=mosquitto/,
  restic: /already locked exclusively/,
  paperless: /unhealthy.*refused/,
  "immich-ml": /OOM.*16Mi/,
  vaultwarden: /permission denied/,
  nas: /connection refused/,
};

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer({ plugins, env });
});
afterAll(() => server.close());

test(
  "one call names all 13 problems with their causes, and nothing else, in 700 tokens",
  { timeout: 200_000 },
  async () => {
    // A container that is not ready counts as starting for its first minute.
    await vi.waitFor(async () => expect(await server.ask("lab_overview")).toContain("home-assistant"), {
      timeout: 150_000,
      interval: 2000,
    });
    const text = await server.ask("lab_overview");
    const [headline, ...lines] = text.split("\n");
    expect(headline).toMatch(/^13 problems\. .*context lab/);
    expect(lines).toHaveLength(13);
    for (const [name, cause] of Object.entries(PLANTED)) {
      expect(lines.find((line) => new RegExp(`^- (\\w+/)?${name}[: ]`).test(line)) ?? `${name} is missing`).toMatch(
        cause,
      );
    }
    expect(encode(text).length).toBeLessThanOrEqual(700);
  },
);

test.each(Object.entries(PLANTED))("one call diagnoses %s in 400 tokens", async (name, cause) => {
  const text = await server.ask("lab_diagnose", { name });
  expect(text.split("\n")[0]).toMatch(cause);
  expect(encode(text).length).toBeLessThanOrEqual(400);
});

test.each(["grafana", "nextcloud", "pihole", "db-migrate"])("%s has no fault", async (name) => {
  expect(await server.ask("lab_diagnose", { name })).toContain("no fault found");
});

test("the one error among 5,001 lines is shown in 300 tokens", async () => {
  const text = await server.ask("lab_logs", { name: "nextcloud" });
  expect(text).toContain("ERROR cannot reach postgres://nextcloud:[redacted]@db:5432/nextcloud");
  expect(encode(text).length).toBeLessThanOrEqual(300);
});

test("a source that hangs is named, and the others still answer", async () => {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const hanging = await serveStandIn({ fetch: () => new Promise(() => {}) }, stop.signal);
  const partial = await startTestServer({ plugins, env: { ...env, PROMETHEUS_URL: hanging } });
  onTestFinished(() => partial.close());
  const text = await partial.ask("lab_overview");
  expect(text).toContain("undefined receiver slack-ops");
  expect(text).toMatch(/Not checked: prometheus gave no answer in 4s\.$/);
});

test("no secret and no kubeconfig credential comes out of the whole catalogue", { timeout: 600_000 }, async () => {
  const whole = await startTestServer({ plugins, env: { ...env, HOMELAB_TOOLS: "all" } });
  onTestFinished(() => whole.close());
  const kinds = ["secrets", "configmaps", "deployments", "replicasets", "pods"].map((kind) => ({ kind }));
  const { answers, neverAnswered } = await sweep(
    whole,
    ["grafana", "smtp", "nextcloud", "pihole", "jellyfin", "pve1-k8s-1", ...Object.keys(PLANTED)],
    {
      k8s_list: kinds,
      runbooks_show: [{ name: "update-container" }],
      k8s_manifest: [{}, ...kinds],
      k8s_logs: [{}, { search: "postgres" }, { lines: 5000 }],
      prometheus_query: [{ query: '{job="cadvisor",__name__="container_last_seen"}' }],
    },
  );
  const token = /token: (\S+)/.exec(readFileSync(KUBECONFIG!, "utf8"))![1]!;
  expect(leaksIn(answers, ["canary-", token])).toEqual([]);
  expect(crashesIn(answers)).toEqual([]);
  expect(neverAnswered).toEqual([]);
});
