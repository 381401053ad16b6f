import { definePlugin, type Entity } from "@homelab/mcp-core";
import { startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { startStack } from "../../test/stack.js";
import { media } from "../index.js";

function platform(entities: Entity[]) {
  const facets = { inventory: async () => entities };
  return definePlugin({
    id: "platform",
    title: "Platform",
    settings: z.object({}),
    connect: () => ({}),
    tools: [],
    facets,
  });
}

const places = platform([
  { ref: "docker:container/sonarr", kind: "container", name: "by-name" },
  { ref: "docker:container/tv", kind: "container", name: "by-port", identity: { endpoint: "192.0.2.30:8989" } },
  { ref: "k8s:Service/media/sonarr", kind: "service", name: "by-service" },
  { ref: "k8s:Ingress/media/tv", kind: "route", name: "by-route", identity: { url: "https://tv.lab.example" } },
  { ref: "host:machine/nas", kind: "host", name: "by-machine", identity: { ip: "192.0.2.40" } },
]);

// A lookup reads only inventories, so no request goes to these addresses.
test.each([
  ["http://sonarr:8989", "by-name"],
  ["http://192.0.2.30:8989", "by-port"],
  ["http://sonarr.media:8989", "by-service"],
  ["http://sonarr.media.svc.cluster.local", "by-service"],
  ["https://tv.lab.example/sonarr", "by-route"],
  ["http://192.0.2.40:8989", "by-machine"],
])("an app at %s is found %s", async (SONARR_URL, place) => {
  const env = { SONARR_URL, SONARR_TOKEN: "key-123456" };
  const server = await startTestServer({ plugins: [media, places], settings: { systems: { platform: {} } }, env });
  onTestFinished(() => server.close());
  expect(new Set((await server.ask("lab_lookup", { name: "media:app/sonarr" })).match(/by-\w+/g))).toEqual(
    new Set([place]),
  );
});

test("imports are on the timeline", async () => {
  const stack = await startStack({ beside: [platform([])] });
  expect(await stack.ask("lab_changes", { since: "12h" })).toMatchInlineSnapshot(`
    "2 changes since 12h ago, newest first.
    7h ago radarr: Metropolis (1927) imported Bluray-1080p
    8h ago sonarr: Harbour Lights S03E04 imported Bluray-1080p
    How far back each source reaches: media: all imports; this server: its audit trail."
  `);
});

test("an app whose queue is too long to list in time is not called down", async () => {
  const stack = await startStack({
    only: ["sonarr"],
    intercept: ({ url }) => (url.pathname.endsWith("/queue") ? new Promise(() => {}) : undefined),
  });
  expect(await stack.ask("media_overview")).toMatch(
    /^No problems in what was checked.*\nNot checked: media: sonarr answers, but did not list its queue in time\.$/,
  );
}, 15_000);
