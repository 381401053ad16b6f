import { existsSync, lstatSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { afterEach, beforeEach, expect, test } from "vitest";
import { parse } from "yaml";
import { clientsOf } from "../src/setup/clients.js";
import { SettingsDocument } from "../src/setup/settings-document.js";
import { homeWith, runCommand, SETTINGS } from "./command.js";
import { lamps } from "./lamps.js";

const BIN = join(homeWith({ "homelab-mcp.js": "" }), "homelab-mcp.js");
const CURSOR = ".cursor/mcp.json";
const CONTINUE = ".continue/config.yaml";
const script = process.argv[1]!;
beforeEach(() => void (process.argv[1] = BIN));
afterEach(() => void (process.argv[1] = script));

async function merge(client: string, files: Record<string, string>, env = {}) {
  const HOME = homeWith({ [SETTINGS]: "", ...files });
  const run = () => runCommand([lamps], `init merge ${client}`, { HOME, PATH: "/nowhere", ...env });
  const read = (file: string) => readFileSync(join(HOME, file), "utf8").replaceAll(HOME, "~");
  return { ...(await run()), read, run, HOME };
}
const general = (text: string) => text.replace(process.execPath, "NODE").replace(BIN, "BIN");

test("a JSON file keeps its comments, indentation and line ends, and a second merge changes nothing", async () => {
  const before =
    '{\r\n\t// mine\r\n\t"mcpServers": {\r\n\t\t"a": {\r\n\t\t\t"command": "a"\r\n\t\t}, // keep\r\n\t}\r\n}\r\n';
  const { code, read, run } = await merge("cursor", { [CURSOR]: before });
  const after = read(CURSOR);
  expect(code).toBe(0);
  expect(after.replace(/\t\t"homelab": \{[^]*?\n\t\t\},\r\n/, "")).toBe(before);
  expect(parseJson(after).mcpServers.homelab).toEqual({
    type: "stdio",
    command: process.execPath,
    args: [BIN],
    env: { HOMELAB_CONFIG: `~/${SETTINGS}`, PATH: "/nowhere" },
  });
  expect((await run()).stdout).toContain("already has homelab");
  expect(read(CURSOR)).toBe(after);
});

test.each(["", "{}", "// nothing yet\n", '\ufeff{"mcpServers": {}}', '{"mcpServers": null}'])(
  "%j takes the entry",
  async (text) => {
    const { read } = await merge("cursor", { [CURSOR]: text });
    expect(parseJson(read(CURSOR)).mcpServers.homelab.args).toEqual([BIN]);
    expect(read(CURSOR).includes("nothing yet")).toBe(text.includes("nothing yet"));
  },
);

test("an entry of ours gets the new paths, and keeps what was added to it", async () => {
  const homelab = {
    command: "/old/node",
    args: ["/old/homelab-mcp.js", "--context", "home"],
    env: { HOMELAB_WRITES: "all", PATH: "/mine" },
    timeout: 9,
  };
  const { read, stdout } = await merge("cursor", { [CURSOR]: JSON.stringify({ mcpServers: { homelab } }) });
  expect(JSON.parse(read(CURSOR)).mcpServers.homelab).toEqual({
    command: process.execPath,
    args: [BIN, "--context", "home"],
    env: { ...homelab.env, HOMELAB_CONFIG: `~/${SETTINGS}` },
    timeout: 9,
  });
  expect(stdout).toContain("Its own PATH is kept.");
});

test.each([
  ["cursor", CURSOR, '{\n"mcpServers": {"key": "canary" "b": 1}}', "line 2 is not JSON (CommaExpected)"],
  ["cursor", CURSOR, "[]", "does not hold an object"],
  ["cursor", CURSOR, '{"mcpServers": {"homelab": {"url": "http://nas/mcp"}}}', "starts something else"],
  ["continue", CONTINUE, "name: a\n\tkey: canary", "is not YAML"],
  ["continue", CONTINUE, "mcpServers: {a: b}", "does not hold a list"],
  ["continue", CONTINUE, "", "has not made it yet"],
])("%s leaves %s alone when it holds %j", async (client, file, text, reason) => {
  const { code, stderr, read } = await merge(client, { [file]: text });
  expect([code, read(file), stderr]).toEqual([1, text, expect.stringContaining(reason)]);
  expect(stderr).not.toContain("canary");
});

test.each(["", "mcpServers: # none\n", "mcpServers: []\n", "mcpServers:\n  - uses: a/b # block\n"])(
  "Continue's YAML with %j keeps all",
  async (servers) => {
    const before = `# top\nname: me\nkey: \${{ secrets.KEY }} # why\n${servers}`;
    const { read, run } = await merge("continue", { [CONTINUE]: before });
    await run();
    expect(parse(read(CONTINUE))).toEqual({
      ...parse(before),
      mcpServers: [...(parse(before).mcpServers ?? []), expect.objectContaining({ name: "homelab", args: [BIN] })],
    });
    expect(read(CONTINUE).match(/# \w+/g)).toEqual(before.match(/# \w+/g));
  },
);

test("a linked file stays a link, and keeps its mode", async () => {
  const HOME = homeWith({ "dotfiles/claude.json": '{"projects": {}}' });
  symlinkSync("dotfiles/claude.json", join(HOME, ".claude.json"));
  await runCommand([lamps], "init merge claude-code", { HOME });
  expect(lstatSync(join(HOME, ".claude.json")).isSymbolicLink()).toBe(true);
  expect(statSync(join(HOME, ".claude.json")).mode & 0o777).toBe(0o600);
  expect(Object.keys(JSON.parse(readFileSync(join(HOME, "dotfiles/claude.json"), "utf8")))).toEqual([
    "mcpServers",
    "projects",
  ]);
});

test("print carries the shell's variables, but no secret, and writes nothing", async () => {
  const HOME = homeWith();
  const { stdout, stderr } = await runCommand([lamps], "init print vscode", {
    HOME,
    PATH: "/a/node_modules/.bin:bin:/nowhere",
    LAMPS_URL: "http://me:canary@nas",
    LAMPS_USERNAME: "me",
    LAMPS_TOKEN: "canary-1",
    LAMPS_PASSWORD_FILE: "~/password",
    LAMPS_HEADERS: "key=canary-2",
    LAMPS_CA_FILE: "~/ca.pem",
  });
  expect(general(stdout)).toMatchInlineSnapshot(`
    "{
      "servers": {
        "homelab": {
          "type": "stdio",
          "command": "NODE",
          "args": [
            "BIN"
          ],
          "env": {
            "LAMPS_USERNAME": "me",
            "LAMPS_PASSWORD_FILE": "~/password",
            "LAMPS_CA_FILE": "~/ca.pem",
            "PATH": "/nowhere"
          }
        }
      }
    }
    "
  `);
  expect(stderr.match(/^LAMPS_\w+/gm)).toEqual(["LAMPS_URL", "LAMPS_TOKEN", "LAMPS_HEADERS"]);
  expect(existsSync(join(HOME, ".config"))).toBe(false);
});

test("a bin in npx's cache is copied, with its dependencies, to where it stays", async () => {
  const cache = homeWith({
    "_npx/0a1b/node_modules/ours/homelab-mcp.js": "bin",
    "_npx/0a1b/node_modules/needed/i.js": "",
  });
  process.argv[1] = join(cache, "_npx/0a1b/node_modules/ours/homelab-mcp.js");
  const { read, run } = await merge("cursor", {});
  expect((await run()).code).toBe(0);
  rmSync(cache, { recursive: true });
  const copy = ".local/share/homelab-mcp/homelab-mcp-1.2.3/node_modules";
  expect(JSON.parse(read(CURSOR)).mcpServers.homelab.args).toEqual([`~/${copy}/ours/homelab-mcp.js`]);
  expect([read(`${copy}/ours/homelab-mcp.js`), read(`${copy}/needed/i.js`)]).toEqual(["bin", ""]);
});

test("each client's file, by platform", () => {
  const extension =
    "Library/Application Support/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json";
  const HOME = homeWith({ [extension]: "{}" });
  const filesOn = (platform: NodeJS.Platform) =>
    clientsOf({ HOME }, platform).flatMap(({ files }) => files.map((file) => relative(HOME, file)));
  expect({ darwin: filesOn("darwin"), linux: filesOn("linux"), win32: filesOn("win32") }).toMatchInlineSnapshot(`
    {
      "darwin": [
        "Library/Application Support/Claude/claude_desktop_config.json",
        ".claude.json",
        ".cursor/mcp.json",
        "Library/Application Support/Code/User/mcp.json",
        ".continue/config.yaml",
        "Library/Application Support/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json",
      ],
      "linux": [
        ".config/Claude/claude_desktop_config.json",
        ".claude.json",
        ".cursor/mcp.json",
        ".config/Code/User/mcp.json",
        ".continue/config.yaml",
        ".cline/data/settings/cline_mcp_settings.json",
      ],
      "win32": [
        "AppData/Roaming/Claude/claude_desktop_config.json",
        ".claude.json",
        ".cursor/mcp.json",
        "AppData/Roaming/Code/User/mcp.json",
        ".continue/config.yaml",
        ".cline/data/settings/cline_mcp_settings.json",
      ],
    }
  `);
});

test.each([
  ["init", "", "init needs a terminal"],
  ["init merge cursr", "", "Did you mean cursor?"],
  ["init --demo", "", "the demo needs none"],
  ["init merge cursor", "systems: [", "config.yaml line 1"],
])("%s with the settings %j stops", async (command, settings, message) => {
  const { code, stderr } = await runCommand([lamps], command, { HOME: homeWith({ [SETTINGS]: settings }) });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.each([
  "",
  "# only a comment\n",
  "---\nsystems: # later\n",
  "# top\nsystems:\n  lamps: off # for now\n  other: {token: 007} # pin\n",
  "x-proxy: &proxy {username: me}\nsystems:\n  lamps: *proxy # shared\n  other: *proxy\n",
])("the settings %j take a system, and keep what they hold", (before) => {
  const path = join(homeWith({ "config.yaml": before }), "config.yaml");
  const read = (text: string) => parse(text, { schema: "failsafe", merge: true }) || {};
  for (const password of ["first", "null"]) {
    const document = new SettingsDocument(path, [lamps]);
    document.set(["systems", "lamps", "password"], password);
    document.set(["systems", "lamps", "token"], "1e3 #: *");
    document.save();
  }
  const after = readFileSync(path, "utf8");
  const { systems, ...rest } = read(before);
  const kept = typeof systems?.lamps === "object" ? systems.lamps : {};
  expect(read(after)).toEqual({
    ...rest,
    systems: { ...systems, lamps: { ...kept, password: "null", token: "1e3 #: *" } },
  });
  expect(after).toContain('password: "null"');
  expect(after.match(/# \w+/g)).toEqual(["# yaml", ...(before.match(/# \w+/g) ?? [])]);
  expect(existsSync(join(path, "../settings.schema.json"))).toBe(true);
});
