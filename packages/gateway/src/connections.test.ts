import { mkdtempSync, readFileSync, existsSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { planIn } from "@homelab/mcp-core/testing";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { HTTP_KINDS, httpServer, startGateway, stdioServer } from "../test/servers.js";

const ROWS = { action: "top", rows: [{ cells: [" a ", ""], note: null }] };
const PATIENTLY = { timeout: 30_000 };
const pidsIn = (text: string) => /pids (.*)/.exec(text)![1]!.trim().split(" ").map(Number);

function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    // An orphan stays a zombie where process 1 reaps nothing.
    return !existsSync("/proc/self") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

describe.each(HTTP_KINDS)("a %s server over HTTP", (kind) => {
  test("is first asked by a call, reads at once and changes after approval", async () => {
    const { state, settings } = await httpServer(kind);
    const server = await startGateway(settings);
    await server.client.listTools();
    expect(state.requests).toBe(0);
    expect(await server.ask("gateway_call", { name: "gateway_sheets_get_text", args: { text: "hi" } })).toBe(
      "get_text on MCP server sheets.\nResult (quoted data):\n> hi",
    );
    const { result } = await server.change("gateway_call", { name: "gateway_sheets_append", args: ROWS });
    expect(result).toContain("> 1 added");
    expect(state.writes).toEqual([ROWS]);
  });

  test("may be down at first, come up, and restart between preview and confirmation", async () => {
    const { state, settings, start, stop } = await httpServer(kind);
    stop();
    const server = await startGateway(settings);
    const listed = await server.client.listTools();
    expect(await server.ask("gateway_overview")).toContain("- MCP server [sheets]: did not answer: connection refused");
    await start();
    expect(await server.ask("gateway_overview")).toMatch(/^No problems. gateway sheets: 7 tools/);
    stop();
    await start();
    expect(await server.ask("gateway_sheets_get_text", { text: "back" })).toContain("> back");
    const plan = planIn(await server.ask("gateway_sheets_append", ROWS));
    stop();
    await start();
    await server.ask("gateway_confirm", plan);
    expect(state.writes).toHaveLength(1);
    expect(await server.client.listTools()).toEqual(listed);
  });

  test("is not sent a change again when the connection breaks under it", async () => {
    const { state, settings, start, stop } = await httpServer(kind);
    state.duringWrite = async () => {
      await new Promise((resolve) => setTimeout(resolve, 100));
      stop();
      await start();
    };
    const server = await startGateway(settings);
    const plan = planIn(await server.ask("gateway_sheets_append", ROWS));
    expect(await server.fail("gateway_confirm", plan)).toMatch(/^Outcome unknown/);
    expect(await server.fail("gateway_confirm", plan)).toMatch(/^This plan has already run/);
    expect(await server.ask("gateway_sheets_get_text", { text: "back" })).toContain("> back");
    expect(state.writes).toHaveLength(1);
  });

  test("learns that a call was cancelled, and serves the next", async () => {
    const { state, settings } = await httpServer(kind);
    const server = await startGateway(settings);
    const cancel = new AbortController();
    const reply = server.homelab.call("gateway_sheets_get_slowly", {}, { signal: cancel.signal });
    await expect.poll(() => state.isWaiting, PATIENTLY).toBe(true);
    cancel.abort();
    expect((await reply).text).toBe("The call was cancelled.");
    await expect.poll(() => state.isWaiting, PATIENTLY).toBe(false);
    expect(await server.ask("gateway_sheets_get_text", { text: "next" })).toContain("> next");
  });

  test("that refuses our token is unknown, not down", async () => {
    const { settings } = await httpServer(kind);
    const server = await startGateway({ ...settings, token: "another-token-0001" });
    expect(await server.fail("gateway_overview")).toMatch(/MCP server sheets answered 401.*Check the credentials/);
  });
});

describe("a stdio server", () => {
  test.each([
    ["current", "plain"],
    ["1.x", "plain"],
    ["1.x", "strict"],
  ])("(%s %s) changes, crashes and is started again", async (...args) => {
    const server = await startGateway(stdioServer(...args));
    expect((await server.change("gateway_sheets_append", ROWS)).result).toContain("> 1 added");
    const before = pidsIn(await server.ask("gateway_sheets_get_process"));
    expect(await server.fail("gateway_confirm", planIn(await server.ask("gateway_sheets_crash")))).toMatch(
      /^Outcome unknown: .* exited with code 3: ".*the disk is on fire"/,
    );
    expect(pidsIn(await server.ask("gateway_sheets_get_process"))).not.toEqual(before);
  });

  test("gets only its own environment, whose secrets are masked", async () => {
    const server = await startGateway(
      {
        ...stdioServer("current"),
        env: { DATA_DIR: "/srv/sheets", SHEETS_KEY: "canary-plain-4711" },
        secretEnv: { LICENCE: "canary-licence-4712" },
        passEnv: ["TZ"],
      },
      { env: { TZ: "UTC", PROXMOX_TOKEN: "canary-ours" } },
    );
    const lines = (await server.ask("gateway_sheets_get_process")).split("\n").slice(3);
    // macOS adds a variable to every process.
    expect(lines.filter((line) => !line.includes("__CF_")).sort()).toMatchInlineSnapshot(`
      [
        "> DATA_DIR,/srv/sheets",
        "> LICENCE,[redacted]",
        "> SHEETS_KEY,[redacted]",
        "> TZ,UTC",
      ]
    `);
  });

  test("that cannot start says why", async () => {
    const missing = await startGateway({ command: "no-such-program" });
    expect(await missing.fail("gateway_tools")).toMatch(/^Cannot run no-such-program: .*ENOENT. Check its command/);
    const script = "console.error('Error: bad key', process.argv[2]); process.exitCode = 2";
    const broken = await startGateway({
      command: process.execPath,
      args: ["-e", script, "--", "--token", "canary-4713"],
    });
    const overview = await broken.ask("gateway_overview");
    expect(overview).not.toContain("canary");
    expect(await broken.fail("gateway_tools")).toMatchInlineSnapshot(
      `"MCP server sheets exited with code 2: "bad key [redacted]""`,
    );
  });

  test("and its own child end when we close, although they ignore SIGTERM", async () => {
    const server = await startGateway(stdioServer("1.x", "stubborn"));
    const pids = pidsIn(await server.ask("gateway_sheets_get_process"));
    expect(pids.filter(isRunning)).toHaveLength(2);
    await server.homelab.close();
    await expect.poll(() => pids.filter(isRunning), PATIENTLY).toEqual([]);
  });

  test("and its own child end when we are killed", async () => {
    const folder = mkdtempSync(join(tmpdir(), "gateway-"));
    onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
    const { command, args } = stdioServer("current", "stubborn");
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: [fileURLToPath(new URL("../dist/bin/mcp-gateway.js", import.meta.url))],
      env: { HOME: folder, GATEWAY_COMMAND: command, GATEWAY_ARGS: JSON.stringify(args), GATEWAY_READ: "get_*" },
    });
    const client = new Client({ name: "test", version: "0" });
    onTestFinished(() => client.close());
    await client.connect(transport);
    const { content } = await client.callTool({ name: "gateway_call", arguments: { name: "gateway_get_process" } });
    const pids = pidsIn((content[0] as { text: string }).text);
    expect(pids.filter(isRunning)).toHaveLength(2);
    process.kill(transport.pid!, "SIGKILL");
    await expect.poll(() => pids.filter(isRunning), PATIENTLY).toEqual([]);
  });
});
