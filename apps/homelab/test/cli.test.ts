import { execFile } from "node:child_process";
import { join } from "node:path";
import { plugins } from "@homelab/mcp";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { version } from "../package.json";

const AGGREGATOR = join(import.meta.dirname, "../dist/bin/homelab-mcp.js");
const binOf = (id: string) => join(import.meta.dirname, `../../../packages/${id}/dist/bin/mcp-${id}.js`);
const { KUBECONFIG, DOCKER_HOST, XDG_CONFIG_HOME, XDG_STATE_HOME, XDG_CACHE_HOME, PATH } = process.env;
const env = { KUBECONFIG, DOCKER_HOST, XDG_CONFIG_HOME, XDG_STATE_HOME, XDG_CACHE_HOME, PATH } as Record<
  string,
  string
>;

function run(bin: string, ...args: string[]) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [bin, ...args], { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

test.each(plugins.map(({ id }) => id))("the built mcp-%s serves its demo to the 1.x client", async (id) => {
  const client = new OldClient({ name: "test", version: "0" });
  await client.connect(new OldTransport({ command: process.execPath, args: [binOf(id), "--demo"], env }));
  onTestFinished(() => client.close());
  const prefix = id.replaceAll("-", "_");
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names.filter((name) => !name.startsWith(`${prefix}_`))).toEqual([]);
  expect(await client.callTool({ name: `${prefix}_overview` })).toEqual({
    content: [{ type: "text", text: expect.stringMatching(/^\(demo data\) (\d+|No) problem/) }],
  });
});

test("the built aggregator serves the current client in the 2026 era", async () => {
  const client = new Client({ name: "test", version: "0" }, { versionNegotiation: { mode: "auto" } });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [AGGREGATOR, "--demo"], env }));
  onTestFinished(() => client.close());
  expect(client.getNegotiatedProtocolVersion()).toMatch(/^2026/);
  const { content } = await client.callTool({
    name: "lab_call",
    arguments: { name: "docker_logs", args: '{"name":"vaultwarden"}' },
  });
  expect(JSON.stringify(content)).toContain("permission denied");
});

test.each([
  [["status", "--demo"], /^\(demo data\) \d+ problems/],
  [["--list-tools"], /^lab_overview\(\)/],
  [["tools", "--all"], /^proxmox_destroy\(name\)/m],
  [["call", "k8s_logs", "name=zigbee2mqtt", "lines=2", "--demo"], /adapter/],
  [["--help"], /call TOOL/],
  [["--version"], new RegExp(`^${version}\n$`)],
])("%j prints its answer, and nothing else", async (args, output) => {
  expect(await run(AGGREGATOR, ...args)).toEqual({ code: 0, stdout: expect.stringMatching(output), stderr: "" });
});

test.each([
  [["stauts"], 2, "Did you mean status?"],
  [["--dmeo"], 2, "--dmeo"],
  [["call", "k8s_logs", "zigbee2mqtt", "--demo"], 2, "is not key=value"],
  [["call", "k8s_log", "--demo"], 1, "Did you mean k8s_logs?"],
  [["approve"], 2, "needs a terminal"],
])("%j fails on stderr with the fix", async (args, code, message) => {
  expect(await run(AGGREGATOR, ...args)).toEqual({ code, stdout: "", stderr: expect.stringContaining(message) });
});
