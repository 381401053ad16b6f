import { existsSync, rmSync, writeFileSync } from "node:fs";
import { serveStandIn, startTestServer, type TestServer } from "@homelab/mcp-core/testing";
import bencode from "bencode";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { media } from "../src/index.js";
import { LOGIN, startQbittorrent } from "./qbittorrent.js";

const SLOWLY = { timeout: 30_000, interval: 300 };
let qbittorrent: Awaited<ReturnType<typeof startQbittorrent>>;
let server: TestServer;

function connect(password: string) {
  const env = {
    QBITTORRENT_URL: qbittorrent.url,
    QBITTORRENT_USERNAME: LOGIN.username,
    QBITTORRENT_PASSWORD: password,
  };
  return startTestServer({ plugins: [media], env: { ...env, HOMELAB_WRITES: "media" } });
}

beforeAll(async () => {
  qbittorrent = await startQbittorrent();
  server = await connect(LOGIN.password);
});
afterAll(async () => {
  await server?.close();
  await qbittorrent?.close();
});

test("an empty client, kept to itself, is healthy", async () => {
  expect(await qbittorrent.preferences()).toMatchObject({
    dht: false,
    pex: false,
    lsd: false,
    upnp: false,
    resolve_peer_countries: false,
  });
  expect(await server.ask("media_status")).toMatch(
    /Apps 1\/1 answering. Queue: empty.[^]*qbittorrent \d\.\d[\d.]* \| 0 torrents/,
  );
  expect(await server.ask("media_status")).not.toContain("disconnected");
  expect(await server.ask("media_queue")).toBe("No downloads in the queue.");
});

test("a finished torrent is recent, and is paused and resumed alone", async () => {
  const [all, other] = await Promise.all([qbittorrent.add("all"), qbittorrent.add("other.bin")]);
  expect(await server.ask("media_recent", { since: "1h" })).toContain("other.bin | downloaded 16Ki");
  expect((await server.change("media_pause", { name: "all" })).result).toContain("all is paused.");
  expect(await qbittorrent.stateOf(all.hash)).toMatch(/pausedUP|stoppedUP/);
  expect(await qbittorrent.stateOf(other.hash)).toBe("stalledUP");
  await server.change("media_resume", { name: all.hash.slice(0, 8) });
  await qbittorrent.reaches(all.hash, /stalledUP/);
});

test("a tracker's refusal is the reason, without the passkey", async () => {
  const passkey = "k7Qx2mVp9LwZ";
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const fetch = () => new Response(bencode.encode({ "failure reason": `Unregistered torrent for ${passkey}` }));
  const tracker = await serveStandIn({ fetch }, stop.signal);
  await qbittorrent.add("refused.bin", { isComplete: false, announce: `${tracker}/announce/${passkey}` });
  await expect
    .poll(() => server.ask("media_queue"), SLOWLY)
    .toContain('tracker: "Unregistered torrent for [redacted]"');
  const { preview, result } = await server.change("media_retry", { name: "refused.bin" });
  expect(result).toContain("asking for peers");
  expect(preview + result + (await server.ask("media_queue", { name: "refused" }))).not.toContain(passkey);
});

test.each([false, true])("removal with deleteFiles=%s", async (deleteFiles) => {
  const name = `remove-${deleteFiles}.bin`;
  const { hash, path } = await qbittorrent.add(name);
  await server.change("media_remove", { name, deleteFiles });
  expect(await qbittorrent.stateOf(hash)).toBeUndefined();
  await expect.poll(() => existsSync(path), SLOWLY).toBe(!deleteFiles);
});

test("through a restart: down, a new session, missing files, and a retry once they are back", async () => {
  const { hash, path, content } = await qbittorrent.add("moved.bin");
  await qbittorrent.stop();
  expect(await server.ask("media_overview")).toContain("qbittorrent: did not answer");
  rmSync(path);
  await qbittorrent.start();
  await qbittorrent.reaches(hash, /missingFiles/);
  expect(await server.ask("media_overview")).toContain("moved.bin, files missing");
  writeFileSync(path, content);
  await server.change("media_retry", { name: "moved.bin" });
  await qbittorrent.reaches(hash, /stalledUP/);
});

test("a wrong password does not get the address banned", async () => {
  const wrong = await connect("not-the-password-1");
  onTestFinished(() => wrong.close());
  for (let call = 0; call < 7; call++) expect(await wrong.fail("media_queue")).toContain("refused the login");
  const right = await connect(LOGIN.password);
  onTestFinished(() => right.close());
  expect(await right.ask("media_status")).toContain("Apps 1/1 answering");
});
