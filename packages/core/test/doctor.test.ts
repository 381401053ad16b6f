import { chmodSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "@homelab/mcp-core";
import { serveStandIn } from "@homelab/mcp-core/testing";
import { Hono } from "hono";
import { afterAll, expect, test } from "vitest";
import { homeWith, runCommand, SETTINGS } from "./command.js";
import { lamps as plain } from "./lamps.js";

const stop = new AbortController();
afterAll(() => stop.abort());
const url = await serveStandIn(
  new Hono().get("/lamps", (c) => {
    const sent = c.req.header("authorization");
    return sent === "Bearer canary-right-1" ? c.json([]) : c.json({ message: `who is ${sent?.slice(7)}?` }, 401);
  }),
  stop.signal,
);

const lamps: Plugin = {
  ...plain,
  facets: {
    health: async ({ client }: any) => (await client.json("/lamps"), { counts: [], findings: [], gaps: ["the shed"] }),
  },
};
const checked: Plugin = {
  ...lamps,
  check: async () => ({
    leastPrivilege: "lampctl token add mcp",
    run: async ({ changes }) => ({
      version: "2.1",
      account: "mcp",
      missing: [
        { privilege: "history", neededFor: "graphs", isOptional: true },
        ...changes.map((tool) => ({ privilege: "dim", neededFor: tool })),
      ],
    }),
  }),
};
const other: Plugin = { ...plain, id: "other", tools: [] };
const env = { LAMPS_URL: url, LAMPS_TOKEN: "canary-right-1" };

test("without a check, the health facet is the test; systems that are off share a line", async () => {
  const { code, stdout } = await runCommand([lamps, other, { ...other, id: "third" }], "doctor", {
    ...env,
    HOMELAB_OFF: "third",
  });
  expect(code).toBe(0);
  expect(stdout).toMatchInlineSnapshot(`
    "homelab-mcp
      ok    settings     no file at ~/.config/homelab-mcp/config.yaml; changes are off
      ok    state        ~/.local/state/homelab-mcp

    lamps
      ok    address      http://127.0.0.1:PORT
      ok    TLS          none; it is on this machine
      ok    credentials  accepted
      warn  answer       not checked: the shed

    Off: other (OTHER_URL), third (turned off).
    1 system passed.
    "
  `);
});

test("a privilege for a change is missed only once that change is on, and then the commands are printed", async () => {
  const reading = await runCommand([checked], "doctor", env);
  expect(reading.code).toBe(0);
  expect(reading.stdout).not.toContain("lampctl");
  const { code, stdout } = await runCommand([checked], "doctor", { ...env, HOMELAB_WRITES: "all" });
  expect(code).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "homelab-mcp
      ok    settings     no file at ~/.config/homelab-mcp/config.yaml; changes are on for all
      ok    state        ~/.local/state/homelab-mcp

    lamps
      ok    address      http://127.0.0.1:PORT
      ok    TLS          none; it is on this machine
      ok    credentials  accepted, as mcp
      ok    version      2.1
      warn  privileges   lacks history; needed for graphs
      FAIL  privileges   lacks dim; needed for lamps_dim

    # A least-privilege account for Lamps
    lampctl token add mcp

    1 of 1 system failed: lamps.
    "
  `);
});

test.each([
  [{ LAMPS_TOKEN: "canary-wrong-2" }, /FAIL +credentials +.*401: who is \[redacted\]\? Check the credentials/],
  [{ LAMPS_URL: `${url}/api` }, /FAIL +answer +.*404.*Check the URL's port and path/],
  [{ LAMPS_URL: url.replace("http:", "https:") }, /FAIL +address +.*does not speak TLS/],
  [{ LAMPS_URL: "" }, /FAIL +settings +LAMPS_URL: must be set/],
  [{ HOMELAB_STATE_DIR: `${import.meta.filename}/state` }, /FAIL +state +cannot write/],
])("%j fails with its fix, and shows no secret", async (change, line) => {
  const { code, stdout } = await runCommand([lamps], "doctor", { ...env, ...change });
  expect([code, stdout]).toEqual([1, expect.stringMatching(line)]);
  expect(stdout).not.toContain("canary");
});

test("having nothing to test is a failure, and --all still gives the commands", async () => {
  const { code, stdout } = await runCommand([checked], "doctor --all");
  expect([code, stdout]).toEqual([1, expect.stringMatching(/lampctl[^]*Off: lamps \(LAMPS_URL\)\.\nNo system is on/)]);
});

test("a settings file with a secret that others can read is warned of", async () => {
  const HOME = homeWith({ [SETTINGS]: `systems: {lamps: {url: "${url}", token: canary-right-1}}` });
  expect((await runCommand([lamps], "doctor", { HOME })).stdout).not.toContain("chmod");
  chmodSync(join(HOME, SETTINGS), 0o644);
  expect((await runCommand([lamps], "doctor", { HOME })).stdout).toContain(`chmod 600 ~/${SETTINGS}`);
});

test("one system can be named", async () => {
  const both = { ...env, OTHER_URL: "ftp://nas" };
  expect((await runCommand([lamps, other], "doctor lamps", both)).code).toBe(0);
  expect((await runCommand([lamps, other], "doctor lamp", both)).stderr).toContain("Did you mean lamps?");
});
