import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { serveStandIn, startTestServer, type TestOptions } from "@homelab/mcp-core/testing";
import { pihole } from "./index.js";
import { PiholeStandIn } from "./stand-in.js";

const PASSWORD = "canary-app-password";

async function start(t: TestContext, { env, person }: Pick<TestOptions, "env" | "person"> = {}) {
  const upstream = new PiholeStandIn(PASSWORD);
  const PIHOLE_URL = await serveStandIn(upstream, t.signal);
  const server = await startTestServer({
    plugins: [pihole],
    env: { PIHOLE_URL, PIHOLE_PASSWORD: PASSWORD, HOMELAB_WRITES: "pihole", ...env },
    person,
  });
  t.after(() => server.close());
  return { upstream, server };
}

test("reads the status with one session, and logs in again when that has expired", async (t) => {
  const { upstream, server } = await start(t);
  const expected = "Blocking: enabled. 120 of 900 queries blocked.";
  assert.equal(await server.ask("pihole_status"), expected);
  assert.equal(upstream.sessions.size, 1);
  upstream.sessions.clear();
  assert.equal(await server.ask("pihole_status"), expected);
  assert.equal(upstream.sessions.size, 1);
});

test("pauses blocking once a person approves, and resumes it", async (t) => {
  const { upstream, server } = await start(t);
  const { preview } = await server.change("pihole_pause", { minutes: 5 });
  assert.match(preview, /^summary: Pause Pi-hole's blocking for 5 minutes/m);
  assert.deepEqual(upstream.state, { blocking: "disabled", timer: 300 });
  await server.change("pihole_pause", { minutes: 0 });
  assert.deepEqual(upstream.state, { blocking: "enabled", timer: null });
});

test("changes nothing if the person declines", async (t) => {
  const { upstream, server } = await start(t, { person: () => ({ action: "decline" }) });
  await assert.rejects(server.change("pihole_pause", { minutes: 5 }), /declined/);
  assert.equal(upstream.state.blocking, "enabled");
});

test("the overview reports blocking that was left off and a dead resolver, but not a pause", async (t) => {
  for (const [state, expected] of [
    [{ blocking: "disabled", timer: 60 }, /^No problems/],
    [{ blocking: "disabled", timer: null }, /Pi-hole: blocking is off/],
    [{ blocking: "failure", timer: null }, /Pi-hole: its DNS resolver is not running/],
  ] as const) {
    const { upstream, server } = await start(t);
    upstream.state = state;
    assert.match(await server.ask("pihole_overview"), expected);
  }
});

test("a wrong password is an error that gives Pi-hole's reason", async (t) => {
  const { server } = await start(t, { env: { PIHOLE_PASSWORD: "canary-wrong" } });
  assert.match(await server.fail("pihole_status"), /401.*password incorrect/);
});
