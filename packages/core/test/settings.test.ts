import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createHomelab, type Plugin } from "@homelab/mcp-core";
import { serveStandIn } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import { lamps, lampServer } from "./lamps.js";

const other: Plugin = { ...lamps, id: "other", tools: [] };

async function open(yaml: string, env: Record<string, string> = {}, plugins = [lamps, other]) {
  const HOME = mkdtempSync(join(tmpdir(), "settings-"));
  writeFileSync(join(HOME, "config.yaml"), yaml);
  writeFileSync(join(HOME, "token"), "\ufefffrom-a-file\r\n");
  const homelab = await createHomelab({ plugins, env: { HOME, HOMELAB_CONFIG: "~/config.yaml", ...env } });
  onTestFinished(() => homelab.close());
  return { homelab, settings: homelab.lab.instances[0]?.settings };
}

test.each([
  ["token: 007", {}, "007"],
  ["token: {file: token}", {}, "from-a-file"],
  [`token: {command: [${JSON.stringify(process.execPath)}, -p, "'from a; command'"]}`, {}, "from a; command"],
  ["token: in-file", { LAMPS_TOKEN: "in-env" }, "in-env"],
  ["token:", { LAMPS_TOKEN_FILE: "~/token" }, "from-a-file"],
])("%s with %j gives the token %s", async (line, env, token) => {
  const { settings } = await open(`\ufeffsystems:\r\n  lamps:\r\n    url: nas:80\r\n    ${line}\r\n`, env);
  expect(settings?.values).toEqual({ url: "nas:80", token });
});

test.each([
  [
    "systems:\n  lamps:\n    url: nas\n    tokne: x",
    {},
    /line 4, systems.lamps.tokne: unknown key. Did you mean token\?/,
  ],
  ["systems:\n  lamps:\n    url: ftp://nas", {}, /line 3, systems.lamps.url: is not an http or https URL/],
  ["systems:\n  lamps: http://nas", {}, /line 2: systems.lamps must hold keys and values/],
  ["systems:\n  lamps:\n    url: nas\n    token: ${KEY}", {}, /line 4, .*not expanded.* or set LAMPS_TOKEN/],
  ["", { LAMPS_TOKEN: "x" }, /LAMPS_URL: must be set/],
  ["", { LAMPS_URL: "nas", LAMPS_TOKEN_FILE: "~/none" }, /LAMPS_TOKEN: Cannot read .*none/],
])("a mistake in one system (case %#) is reported, and stops no server", async (yaml, env, message) => {
  const { homelab } = await open(yaml, env);
  expect((await homelab.call("lab_overview")).text).toMatch(message);
  expect((await homelab.call("lamps_list")).text).toMatch(message);
});

test.each([
  ["writs: all", /line 1, writs: unknown key. Did you mean writes\?/],
  ["approval: never", /approval: expected one of/],
  ["systems:\n  lamsp: {url: nas}", /line 2: no system is named lamsp. Did you mean lamps\?/],
  ["systems:\n\tlamps: canary", /line 2: Tabs are not allowed as indentation$/],
  ["# saved with CR\rwrits: all", /line 2, writs: unknown key/],
  ["systems:\n\u00a0\u00a0lamps: off", /line 2: it has a no-break space/],
  ["timeout: 1\ntoken:\u00a0canary", /line 2: it has a no-break space/],
  ...["!secret canary", "!canary", "*canary", "&canary", ">canary", "@canary"].map((value): [string, RegExp] => [
    `timeout: 1\ntoken: ${value}\n`,
    /line 2: (?!.*canary).*in quotes/,
  ]),
  ["timeout: 1\ntimeout: 2", /line 2: Map keys must be unique/],
])("%j stops the server with its place", async (yaml, message) => {
  await expect(open(yaml)).rejects.toThrow(message);
});

test.each([
  ["systems: {lamps: off}", {}],
  ["", { HOMELAB_OFF: "lamps" }],
])("%j with %j turns a system off", async (yaml, env) => {
  const { homelab } = await open(yaml, { LAMPS_URL: "nas", ...env });
  expect((await homelab.call("lamps_list")).text).toContain("Lamps is not configured. Set LAMPS_URL");
});

test("an x- key holds anchors", async () => {
  const { settings } = await open("x-nas: &nas {url: nas}\nsystems:\n  lamps:\n    <<: *nas\n    username: me");
  expect(settings?.values).toEqual({ url: "nas", username: "me" });
});

test("two tools with one name are an error", async () => {
  await expect(open("", {}, [lamps, { ...lamps, id: "twin" }])).rejects.toThrow("Two tools are named lamps_list");
});

test("reads cover every instance, and a change needs one", async () => {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const [house, shed] = await Promise.all(
    [[], [{ id: 9, room: "shed", name: "bench", level: 5 }]].map((extra) =>
      serveStandIn(lampServer(extra).app, stop.signal),
    ),
  );
  const { homelab } = await open(
    `writes: all\nsystems:\n  lamps:\n    instances:\n      house: {url: "${house}"}\n      shed: {url: "${shed}"}\n      attic: {}`,
    { LAMPS_TOKEN: "not-for-these" },
  );
  const text = async (tool: string, args = {}) => (await homelab.call(tool, args)).text;
  expect(homelab.lab.instances[0]!.settings.values).toEqual({ url: house });
  expect(await text("lamps_list")).toMatch(
    /^\[lamps house\] Lamps: 4. \[lamps shed\] Lamps: 5.\nNot checked:\nlamps attic is misconfigured/,
  );
  expect(await text("lamps_describe", { name: "bench" })).toMatch(
    /^\[lamps shed\] shed\/bench is at 5.\nNot checked:\nlamps attic[^\n]*$/,
  );
  expect(await text("lamps_dim", { name: "desk", level: 1 })).toContain("instance is required");
  expect(await text("lamps_dim", { name: "desk", level: 1, instance: "shed" })).toContain(
    "summary: Dim office/desk from 10 to 1 (shed)",
  );
});
