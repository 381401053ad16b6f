import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { site } from "../src/demo/story.js";
import { startKuma } from "./kuma.js";

if (!process.env.CONTRACTS_DIR) throw new Error("Set CONTRACTS_DIR to the folder of upstream specs.");
const read = (file: string) => readFileSync(join(process.env.CONTRACTS_DIR!, "uptime-kuma", file), "utf8");

test("2.1, with tags ahead of the usual labels and a type that nobody knows", async () => {
  const { ask } = await startKuma({ recorded: { "/metrics": read("metrics-v2.txt") } });
  const answer = await ask("status");
  expect(answer).toContain("Active monitors: 5.");
  expect(answer).toContain("Jellyfin | home.example.com:8920 | 85ms | 100% | 99.93% | 46d left");
  expect(answer).toContain("Proxy | laserping | 19ms | 67% | 67% | -");
  expect(await ask("overview")).toMatch(/^No problems.*5\/5 up/);
});

test("1.23", async () => {
  const { ask } = await startKuma({ recorded: { "/metrics": read("authored/metrics-v1.txt") } });
  expect(await ask("status")).toMatch(
    /^FritzBox \| home.example.com \| 2725ms \| 80d left[^]*exports no uptime percentage/m,
  );
});

test("a status page's figures are matched by name", async () => {
  const { ask } = await startKuma({
    monitors: [site("db", { name: "Database Server" })],
    version: "1.23.16",
    env: { UPTIME_KUMA_STATUS_PAGE: "all" },
    recorded: {
      "/api/status-page/all": read("status-page-v1.json"),
      "/api/status-page/heartbeat/all": read("authored/heartbeat.json"),
    },
  });
  expect(await ask("status")).toMatch(/Database Server \| db.lab.example \| up \d+d \| 84ms \| 67%/);
});
