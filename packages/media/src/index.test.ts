import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startTestServer, type TestOptions } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import { startStack } from "../test/stack.js";
import { DEMO_KEY, DEMO_LOGIN } from "./demo/model.js";
import { media } from "./index.js";

async function start(options: Partial<TestOptions>) {
  const server = await startTestServer({ plugins: [media], ...options });
  onTestFinished(() => server.close());
  return server;
}

test("the demo has one problem, and no answer shows a secret", async () => {
  const demo = await start({ demo: true });
  expect(await demo.ask("media_overview")).toMatchInlineSnapshot(`
    "(demo data) 1 problem. media: apps 6/6 answering.
    - sonarr: Harbour Lights S03E05, import stuck: "Found archive file, might need to be extracted""
  `);
  const tools = ["media_status", "media_queue", "media_recent", "media_playing", "media_upcoming"];
  const answers = await Promise.all([
    ...tools.map((tool) => demo.ask(tool)),
    demo.ask("media_queue", { name: "S03E05" }),
  ]);
  expect(answers.join("\n")).not.toMatch(/canary-|\[redacted\]/);
});

test("each app has variables under its own name", async () => {
  const { apps } = await startStack();
  const keyFile = join(mkdtempSync(join(tmpdir(), "media-")), "key");
  writeFileSync(keyFile, `${DEMO_KEY}\n`);
  const env = {
    SONARR_URL: apps.sonarr.url,
    SONARR_TOKEN: DEMO_KEY,
    QBITTORRENT_URL: apps.qbittorrent.url,
    QBITTORRENT_USERNAME: DEMO_LOGIN.username,
    QBITTORRENT_PASSWORD: DEMO_LOGIN.password,
    JELLYFIN_URL: apps.jellyfin.url,
    JELLYFIN_TOKEN_FILE: keyFile,
  };
  expect(await (await start({ env })).ask("media_status")).toContain("Apps 3/3 answering");
});

test.each([
  [{}, "Set SONARR_URL"],
  [{ env: { RADARR_URL: "radarr:7878" } }, "RADARR_TOKEN: must be set"],
  [{ settings: { systems: { media: {} } } }, "No app is set"],
])("incomplete settings (case %#) say what to set", async (options, message) => {
  expect(await (await start(options)).fail("media_status")).toContain(message);
});
