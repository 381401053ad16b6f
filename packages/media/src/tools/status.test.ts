import { definePlugin } from "@homelab/mcp-core";
import { expect, test } from "vitest";
import * as z from "zod";
import { startStack } from "../../test/stack.js";

const HOUR = 3_600_000;
const problemsIn = (text: string) =>
  text
    .split("\n")
    .filter((line) => line.startsWith("- "))
    .join("\n");

test("the whole pipeline in one answer", async () => {
  expect(await (await startStack()).ask("media_status")).toMatchInlineSnapshot(`
    "1 problem. Apps 6/6 answering. Queue: 1 import stuck, 1 downloading, 1 queued.
    - sonarr: Harbour Lights S03E05, import stuck: "Found archive file, might need to be extracted"
    app | state
    gluetun | VPN running, exit 203.0.113.58 in Netherlands, forwards port 51413
    prowlarr 1.37.0.5076 | indexers 3/3 working
    qbittorrent 5.1.2 | 6 torrents, down 8Mi/s, up 420Ki/s, 657Gi free
    sonarr 4.0.15.2941 | 657Gi free in /data/tv
    radarr 5.26.2.10099 | 657Gi free in /data/movies
    jellyfin 10.10.7 | 2 playing
    Next: media_queue"
  `);
});

test.each(["sonarr", "radarr", "prowlarr", "qbittorrent", "jellyfin", "gluetun"])("%s works alone", async (app) => {
  const stack = await startStack({ only: [app] });
  expect(await stack.ask("media_status")).toContain("Apps 1/1 answering");
});

test("an app that is down and one that refuses its key are named, and the rest answer", async () => {
  const stack = await startStack({ has4k: true, settings: { jellyfin: { token: "a-wrong-key-123" } } });
  stack.stop("sonarr");
  expect(await stack.ask("media_status")).toMatchInlineSnapshot(`
    "1 problem. Apps 5/7 answering. Queue: 1 queued, 1 downloading.
    - sonarr: did not answer: connection refused
    Not checked:
    jellyfin answered 401: Unauthorized. Check the credentials in the settings.
    app | state
    gluetun | VPN running, exit 203.0.113.58 in Netherlands, forwards port 51413
    prowlarr 1.37.0.5076 | indexers 3/3 working
    qbittorrent 5.1.2 | 6 torrents, down 8Mi/s, up 420Ki/s, 657Gi free
    sonarr | no answer at http://127.0.0.1:PORT
    radarr 5.26.2.10099 | 657Gi free in /data/movies
    radarr-4k 5.26.2.10099 | 657Gi free in /data/movies
    jellyfin | unknown"
  `);
});

test("an app that hangs costs the overview only its own line", async () => {
  const stack = await startStack({ intercept: ({ app }) => (app === "radarr" ? new Promise(() => {}) : undefined) });
  const overview = await stack.ask("media_overview");
  expect(overview).toContain("- radarr: gave no answer in");
  expect(overview).toContain("Harbour Lights S03E05");
});

test("faults along the pipeline, each said once", async () => {
  const stack = await startStack({
    given({ sonarr, radarr, prowlarr, qbittorrent }) {
      sonarr.queue = [];
      sonarr.health = [
        { source: "IndexerLongTermStatusCheck", type: "warning", message: "Indexers unavailable: Archive" },
        { source: "UpdateCheck", type: "warning", message: "New update is available" },
      ];
      radarr.health = [
        { source: "ImportListStatusCheck", type: "error", message: "https://list.example/u/s3cr3t/feed?k=1 failed" },
      ];
      radarr.folders[0]!.freeSpace = 4 * 1024 ** 3;
      prowlarr.indexers[0]!.failingSince = Date.now() - 7.5 * HOUR;
      qbittorrent.listenPort = 6881;
      qbittorrent.server.last_external_address_v4 = "198.51.100.7";
    },
  });
  expect(problemsIn(await stack.ask("media_status"))).toMatchInlineSnapshot(`
    "- radarr: "https://list.example failed"
    - prowlarr: 1 of 3 indexers failing: Archive for 7h
    - qbittorrent: listens on port 6881, but the VPN forwards 51413
    - radarr: only 4Gi free in /data/movies
    - qbittorrent: peers last saw it as 198.51.100.7, not the VPN's exit; if that is your own address, it leaks
    - sonarr: "New update is available""
  `);
});

test("an indexer's short failure is no problem, but that of all of them is", async () => {
  const stack = await startStack({ only: ["prowlarr"] });
  const { indexers } = stack.state.prowlarr;
  indexers[0]!.failingSince = Date.now() - 330_000;
  expect(await stack.ask("media_overview")).toMatch(/^No problems/);
  for (const indexer of indexers) indexer.failingSince = Date.now() - 330_000;
  expect(await stack.ask("media_overview")).toContain("3 of 3 indexers failing");
});

test("a stopped VPN explains a disconnected client", async () => {
  const stack = await startStack({ only: ["gluetun", "qbittorrent"] });
  stack.state.gluetun.status = "stopped";
  stack.state.qbittorrent.server.connection_status = "disconnected";
  expect(problemsIn(await stack.ask("media_status"))).toBe("- gluetun: VPN is stopped");
});

test("a running VPN without a public IP is unconfirmed, and an old Gluetun still gives its port", async () => {
  const stack = await startStack({
    only: ["gluetun"],
    given: ({ gluetun }) => Object.assign(gluetun, { publicIp: "", isOld: true }),
  });
  expect(await stack.ask("media_status")).toContain("tunnel unconfirmed: it knows no public IP, forwards port 51413");
});

test("an app that is down is traced to its container", async () => {
  const ref = "docker:container/tv";
  const docker = definePlugin({
    id: "docker",
    title: "Docker",
    settings: z.object({}),
    connect: () => ({}),
    tools: [],
    facets: {
      inventory: async () => [{ ref, kind: "container", name: "tv", state: "restarting", isDown: true }],
      health: async () => ({
        counts: [],
        findings: [{ subject: "tv", problem: "OOM-killed", severity: "critical", about: { ref } }],
      }),
    },
  });
  const stack = await startStack({ only: ["sonarr"], settings: { sonarr: { runsIn: "tv" } }, beside: [docker] });
  stack.stop("sonarr");
  expect(await stack.ask("lab_overview")).toMatchInlineSnapshot(`
    "1 problem. media: apps 0/1 answering.
    - tv: OOM-killed; sonarr does not answer"
  `);
  expect(await stack.ask("media_status")).toMatchInlineSnapshot(`
    "1 problem. Apps 0/1 answering.
    - tv: OOM-killed
    app | state | runs on
    sonarr | no answer at http://127.0.0.1:PORT | container tv (restarting)"
  `);
});
