// What makes the built bins start quickly must never change what they answer.
import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { serveStandIn } from "@homelab/mcp-core/testing";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";

const BINS = join(import.meta.dirname, "../dist/bin");
const { KUBECONFIG, DOCKER_HOST } = process.env as Record<string, string>;

function machine(extra = {}, bins = BINS) {
  const HOME = mkdtempSync(join(tmpdir(), "start-"));
  const env = { HOME, KUBECONFIG, DOCKER_HOST, ...extra } as Record<string, string>;
  const bin = join(bins, "homelab-mcp.js");
  const cache = join(HOME, ".cache/homelab-mcp/compiled");
  return {
    HOME,
    env,
    cache,
    run: (...args: string[]) => promisify(execFile)(process.execPath, [bin, ...args], { env }),
    cached: () => readdirSync(cache).map((name) => join(cache, name)),
    async connect() {
      const client = new Client({ name: "test", version: "0" });
      await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin], env }));
      onTestFinished(() => client.close());
      return client;
    },
  };
}

// A library that loads its own files in a way that the bundler cannot follow would fail only on first use.
test("every file of the bundle loads", async () => {
  const files = readdirSync(BINS).filter((name) => /-[\w-]{8}\.js$/.test(name));
  expect(files.length).toBeGreaterThan(50);
  const script = `process.argv = ["", "", "--version"]; for (const file of ${JSON.stringify(files)}) require("./" + file)`;
  const { stderr } = await promisify(execFile)(process.execPath, ["-e", script], { cwd: BINS, env: machine().env });
  expect(stderr).toBe("");
});

describe("compiled code", () => {
  test("is saved by one run, for its owner alone, and used by the next", async () => {
    const { run, cache, cached } = machine();
    const first = await run("--version");
    const [file] = cached();
    utimesSync(file!, 1, 1);
    expect(await run("--version")).toEqual(first);
    expect(statSync(file!).mtimeMs).toBe(1000);
    expect(statSync(cache).mode & 0o777).toBe(0o700);
  });

  test.each([
    ["empty", () => Buffer.alloc(0)],
    ["cut short", (code: Buffer) => code.subarray(0, code.length / 2)],
    ["overwritten in the middle", (code: Buffer) => code.fill(0xff, 1000, 100_000)],
  ])("that is %s is ignored and replaced", async (_, damage) => {
    const { run, cached } = machine();
    const first = await run("--list-tools");
    const [file] = cached();
    const damaged = damage(readFileSync(file!));
    writeFileSync(file!, damaged);
    expect(await run("--list-tools")).toEqual(first);
    expect(readFileSync(file!).equals(damaged)).toBe(false);
  });

  test("does not stand in for a source that has changed but kept its length", async () => {
    const bins = mkdtempSync(join(tmpdir(), "bins-"));
    cpSync(BINS, bins, { recursive: true });
    const { run } = machine({}, bins);
    await run("--help");
    const main = join(
      bins,
      readdirSync(bins).find((name) => name.startsWith("homelab-mcp-"))!,
    );
    writeFileSync(main, readFileSync(main, "utf8").replace("With no command", "WITH NO COMMAND"));
    expect((await run("--help")).stdout).toContain("WITH NO COMMAND");
  });

  test("of long ago is removed", async () => {
    const { run, cache, cached } = machine();
    mkdirSync(cache, { recursive: true });
    for (const name of ["old", "recent"]) writeFileSync(join(cache, name), "");
    utimesSync(join(cache, "old"), 1, 1);
    await run("--version");
    expect(cached()).toContain(join(cache, "recent"));
    expect(cached()).not.toContain(join(cache, "old"));
  });

  test("is done without where it cannot be saved, or is turned off", async () => {
    const blocked = machine();
    writeFileSync(join(blocked.HOME, ".cache"), "not a folder");
    const off = machine({ NODE_DISABLE_COMPILE_CACHE: "1" });
    expect(await blocked.run("--version")).toEqual(await off.run("--version"));
    expect(existsSync(off.cache)).toBe(false);
  });

  test("still loads a library that is outside the bundle", async () => {
    const { run } = machine();
    await run("call", "proxmox_list_guests", "--demo");
    expect((await run("call", "proxmox_list_guests", "--demo")).stdout).toContain("k3s-1");
  });

  test("holds no setting", async () => {
    const { run, cached } = machine({ GRAFANA_URL: "http://grafana.invalid", GRAFANA_TOKEN: "canary-7f3a9c" });
    await run("--list-tools");
    expect(cached().filter((file) => readFileSync(file).includes("canary-7f3a9c"))).toEqual([]);
  });
});

test("a call that comes before any tool list has the secrets of unused systems masked", async () => {
  const secret = "plainlookingwords";
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const echo = { fetch: () => Response.json({ error: `saw ${secret} here` }, { status: 400 }) };
  const url = await serveStandIn(echo, closing.signal);
  const client = await machine({ PROMETHEUS_URL: url, GRAFANA_URL: url, GRAFANA_TOKEN: secret }).connect();
  const answer = JSON.stringify(await client.callTool({ name: "prometheus_query", arguments: { query: "up" } }));
  expect(answer).toMatch(/saw .* here/);
  expect(answer).not.toContain(secret);
});
