import { expect, test } from "vitest";
import { startKuma } from "../../test/kuma.js";
import { downFor, site } from "../demo/story.js";

test("monitors that are down, and since when", async () => {
  const { ask } = await startKuma({ env: { UPTIME_KUMA_STATUS_PAGE: "lab" } });
  expect(await ask("overview")).toMatchInlineSnapshot(`
    "3 problems. uptime-kuma: monitors 6/9 up.
    - gitea (monitor): down a while (gitea.lab.example)
    - vaultwarden (monitor): down a while (vaultwarden.lab.example)
    - photos (monitor): down a while (photos.lab.example)"
  `);
  expect(await ask("diagnose", { name: "gitea" })).toContain("gitea (monitor): down");
});

test("a retry, maintenance, a group and an ignored certificate are no problem", async () => {
  const monitors = [
    site("retrying", { status: 2 }),
    site("planned", { status: 3 }),
    site("everything", { type: "group", status: 0 }),
    site("self-signed", { certificate: { days: -400, isValid: false } }),
  ];
  expect(await (await startKuma({ monitors })).ask("overview")).toMatch(/^No problems/);
});

test("a certificate that many sites share is one line, and an expired one explains its monitor", async () => {
  const monitors = [
    ...["a", "b", "c", "d"].map((name) => site(name, { certificate: { days: 5, isValid: true } })),
    site("old", { ...downFor(5), certificate: { days: -2, isValid: false } }),
  ];
  expect(await (await startKuma({ monitors })).ask("overview")).toMatchInlineSnapshot(`
    "2 problems. uptime-kuma: monitors 4/5 up.
    - old (monitor): down (old.lab.example), certificate expired 2d ago
    - a, b and 2 more (monitor): certificate has 5d left"
  `);
});

test("a status page that is too slow does not hide the monitors that are down", async () => {
  const recorded = { "/api/status-page/heartbeat/lab": new ReadableStream() };
  const { ask } = await startKuma({ env: { UPTIME_KUMA_STATUS_PAGE: "lab" }, recorded });
  expect(await ask("status")).toMatch(/3 with problems[^]*Not checked: status page lab \(It gave no answer in 3s\)/);
}, 15_000);
