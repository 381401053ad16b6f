import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { startOrbi } from "../../test/orbi.js";

function skipMinutes(minutes: number) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + minutes * 60_000 });
  onTestFinished(() => void vi.useRealTimers());
}

test("overviews log in once an hour, across processes, and still see an outage at once", async () => {
  const stateDir = mkdtempSync(join(tmpdir(), "orbi-"));
  onTestFinished(() => rmSync(stateDir, { recursive: true }));
  const { ask, startServer, router, methods, timesCalled } = await startOrbi({}, { HOMELAB_STATE_DIR: stateDir });
  expect(await ask("overview")).toMatch(/^No problems.*11 devices/);
  const asked = methods.length;

  Object.assign(router, { internet: "Down", missing: router.satellites, session: "sess_id=administrator" });
  skipMinutes(30);
  const next = await startServer();
  expect(await next.ask("overview")).toMatchInlineSnapshot(`
    "1 problem. orbi: 11 devices 30m ago.
    - router (Orbi): no internet connection"
  `);
  expect([methods.length, router.session]).toEqual([asked, "sess_id=administrator"]);

  skipMinutes(31);
  await expect.poll(() => next.ask("overview"), { timeout: 30_000 }).toContain("satellite Upstairs (Orbi): offline");
  expect(timesCalled("SOAPLogin")).toBe(2);
});

test("a wrong password is not tried on every overview", async () => {
  const { server, methods } = await startOrbi({}, { ORBI_PASSWORD: "not-the-password" });
  for (let overviews = 0; overviews < 3; overviews++) {
    const { content } = await server.client.callTool({ name: "orbi_overview", arguments: {} });
    expect(JSON.stringify(content)).toContain("refused the login");
  }
  expect(methods).toEqual(["SOAPLogin"]);
});

test("a device is found by its address or MAC", async () => {
  const { ask } = await startOrbi();
  for (const name of ["192.0.2.101", "02:00:5E:20:00:65"])
    expect(await ask("diagnose", { name })).toContain("network device AT&T TV");
});
