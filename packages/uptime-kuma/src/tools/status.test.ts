import { expect, onTestFinished, test, vi } from "vitest";
import { startKuma } from "../../test/kuma.js";
import { downFor, site } from "../demo/story.js";

test("every monitor, those that are down first", async () => {
  const { ask } = await startKuma({ env: { UPTIME_KUMA_STATUS_PAGE: "lab" } });
  expect(await ask("status")).toMatchInlineSnapshot(`
    "Active monitors: 9, 3 with problems.
    monitor | target | state | response | up 24h | up 30d | certificate
    gitea | gitea.lab.example | down a while | - | 97% | 99.9% | 61d left
    vaultwarden | vaultwarden.lab.example | down a while | - | 99.16% | 99.97% | 61d left
    photos | photos.lab.example | down a while | - | 93% | 99.78% | 61d left
    grafana | grafana.lab.example | up | 84ms | 100% | 100% | 61d left
    nextcloud | nextcloud.lab.example | up | 212ms | 100% | 100% | 61d left
    jellyfin | jellyfin.lab.example | up | 57ms | 100% | 100% | 61d left
    sonarr | 192.0.2.30:8989 | up | 9ms | 100% | 100% | -
    nas | 192.0.2.40:445 | up | 1ms | 100% | 100% | -
    router | 192.0.2.1 | up | 1ms | 100% | 100% | -"
  `);
});

test("one monitor by its URL, and a slip", async () => {
  const { ask, fail } = await startKuma();
  expect(await ask("status", { name: "https://photos.lab.example/albums" })).toMatchInlineSnapshot(`
    "Active monitors: 1, 1 with problems.
    monitor | target | state | up 24h | up 30d | up 1y | certificate
    photos | photos.lab.example | down | 93% | 99.78% | 99.98% | 61d left"
  `);
  expect(await fail("status", { name: "grafna" })).toContain("Did you mean grafana?");
});

test("1.23 says that it has no uptime, unless a status page gives it", async () => {
  const plain = await startKuma({ version: "1.23.16" });
  expect(await plain.ask("status", { name: "gitea" })).toMatchInlineSnapshot(`
    "Active monitors: 1, 1 with problems.
    monitor | target | state | certificate
    gitea | gitea.lab.example | down | 61d left
    Uptime Kuma 1.23.16 exports no uptime percentage; UPTIME_KUMA_STATUS_PAGE adds one for 24h."
  `);
  const paged = await startKuma({ version: "1.23.16", env: { UPTIME_KUMA_STATUS_PAGE: "lab" } });
  expect(await paged.ask("status", { name: "gitea" })).toContain("down a while | 97%");
});

test("on 1.23, namesakes stay apart and get none of each other's figures", async () => {
  const name = 'Web "a", {b}\\';
  const monitors = [site("one", { name }), site("two", { name, ...downFor(5) })];
  const { ask } = await startKuma({ monitors, version: "1.23.16", env: { UPTIME_KUMA_STATUS_PAGE: "lab" } });
  const answer = await ask("status");
  expect(answer).toContain(`${name} | two.lab.example | down | -`);
  expect(answer).toContain(`${name} | one.lab.example | up | 84ms`);
  expect(answer).not.toContain("%");
});

test("a status page that does not exist is a gap", async () => {
  const { ask } = await startKuma({ env: { UPTIME_KUMA_STATUS_PAGE: "nope" } });
  expect(await ask("status")).toMatch(/gitea[^]*Not checked: status page nope .*Status Page Not Found/);
});

test("a burst of calls costs one request, whether it works or not", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const [good, bad] = [await startKuma(), await startKuma({ env: { UPTIME_KUMA_TOKEN: "uk1_wrong-key" } })];
  for (let calls = 0; calls < 70; calls++) {
    await good.ask("status");
    expect(await bad.fail("status")).toContain("Check the API key");
  }
  expect([good.paths, bad.paths]).toEqual([["/metrics"], ["/metrics"]]);
  vi.setSystemTime(Date.now() + 6000);
  await good.ask("status");
  expect(good.paths).toHaveLength(2);
});

test("another program's metrics are an error, and no monitors an empty answer", async () => {
  const other = await startKuma({ recorded: { "/metrics": "# TYPE up gauge\nup 1\n" } });
  expect(await other.fail("status")).toContain("is not Uptime Kuma's");
  expect(await (await startKuma({ monitors: [] })).ask("status")).toBe("No active monitors.");
});
