import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { startDemo } from "../../test/demo.js";
import { toContainer } from "../container.js";
import { demoEngine } from "../demo/index.js";
import { summaryOf } from "../demo/views.js";
import { Memory } from "./memory.js";

// Only the wall clock moves, as when a laptop wakes: no timer has fired meanwhile.
const pass = (milliseconds: number) => vi.setSystemTime(Date.now() + milliseconds);
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => void vi.useRealTimers());

async function start() {
  const demo = await startDemo();
  const list = () => demo.server.ask("docker_list_containers");
  const row = async (name: string) => (await list()).split("\n").find((line) => line.startsWith(`${name} |`));
  /** The last part of each path that `work` asks for. */
  const asked = async (work: () => Promise<unknown>) => {
    demo.wire.requests.length = 0;
    await work();
    return demo.wire.requests.map((request) => request.replace(/.*v1\.\d+\/|containers\/\w{64}\//g, ""));
  };
  const makeUnhealthy = (name: string, Output: string) => {
    demo.engine.container(name).State.Health = {
      Status: "unhealthy",
      FailingStreak: 3,
      Log: [{ ExitCode: 1, Output }],
    };
  };
  const crash = (name: string, line: string, minutesAgo: number) => {
    const container = demo.engine.container(name);
    const time = Date.now() - minutesAgo * 60_000;
    const [StartedAt, FinishedAt] = [time - 1, time].map((each) => new Date(each).toISOString());
    container.HostConfig.RestartPolicy = { Name: "no" };
    Object.assign(container.State, { Status: "exited", ExitCode: 2, StartedAt, FinishedAt });
    container.log.push([time, line]);
  };
  return { ...demo, list, row, asked, makeUnhealthy, crash };
}

it("repeats its answer for one list request", async () => {
  const { list, asked } = await start();
  const first = await list();
  expect(first).toContain("permission denied");
  expect(await asked(async () => expect(await list()).toBe(first))).toEqual(["containers/json"]);
});

it("shows at once what changes a container's status", async () => {
  const { row, makeUnhealthy, crash } = await start();
  await row("n8n");
  makeUnhealthy("n8n", "no database");
  expect(await row("n8n")).toContain('unhealthy: "no database"');
  crash("n8n", "fatal: disk is full", 0);
  expect(await row("n8n")).toContain('exit 2 just now: "disk is full"');
});

it.each([
  ["a moment", 750],
  ["a night's sleep", 8 * 3_600_000],
  ["the clock is set back", -1],
])("shows what the list does not tell after %s", async (_, milliseconds) => {
  const { engine, list, makeUnhealthy } = await start();
  engine.containers = engine.containers.filter(({ State }) => State.Status === "running");
  makeUnhealthy("n8n", "no database");
  await list();
  makeUnhealthy("n8n", "no disk");
  engine.record(engine.container("sonarr"), "oom", {}, Date.now() + milliseconds - 1);
  pass(milliseconds);
  expect(await list()).toMatch(/n8n .*"no disk"[^]*sonarr .*hit an OOM kill/);
});

it("shows our own change at once, even a refused one that the list does not tell", async () => {
  const { server, engine, wire, row } = await start();
  const { State } = engine.create("late", { Image: "qmcgaw/gluetun:v3" });
  expect(await row("late")).toContain("| created |");
  wire.intercept = ({ method }) => {
    if (method !== "POST") return undefined;
    State.Error = "network lan not found";
    return Response.json({ message: State.Error }, { status: 500 });
  };
  await expect(server.change("docker_start", { name: "late" })).rejects.toThrow("network lan not found");
  expect(await row("late")).toContain('cannot start: "network lan not found"');
});

it("inspects and plans on fresh data", async () => {
  const { server, engine, list } = await start();
  await list();
  engine.container("vaultwarden").RestartCount = 13;
  engine.container("vaultwarden").HostConfig.AutoRemove = true;
  expect(await server.ask("docker_inspect", { name: "vaultwarden" })).toContain("restarting x13");
  expect(await server.ask("docker_stop", { name: "vaultwarden" })).toContain("was run with --rm");
});

it("reads the log of an ended run once, and that of the next run anew", async () => {
  const { engine, row, asked, crash } = await start();
  engine.stop(engine.container("vaultwarden"));
  crash("n8n", "fatal: disk is full", 5);
  await row("n8n");
  pass(10 * 60_000);
  const again = await asked(async () => expect(await row("n8n")).toContain('exit 2 15m ago: "disk is full"'));
  expect(again).not.toContain("logs");
  crash("n8n", "fatal: bad licence", 5);
  expect(await row("n8n")).toContain('exit 2 5m ago: "bad licence"');
});

it("finds the last lines of a run that reach its log late", async () => {
  const { engine, row, crash } = await start();
  crash("n8n", "starting", 0);
  await row("n8n");
  engine.container("n8n").log.push([Date.now(), "fatal: disk is full"]);
  pass(750);
  expect(await row("n8n")).toContain('"disk is full"');
});

it("masks containers' secrets in what it remembers, whichever call read it", async () => {
  const { server, engine, list, makeUnhealthy, crash } = await start();
  for (const name of ["n8n", "sonarr"]) engine.container(name).Config.Env?.push(`DB_PASSWORD=canary-of-${name}-7c1e`);
  // The cut falls inside the secret.
  makeUnhealthy("n8n", `${"x".repeat(128)} canary-of-n8n-7c1e`);
  crash("sonarr", "fatal: tried canary-of-sonarr-7c1e and canary-of-n8n-7c1e", 5);
  const answers = [await list(), await list(), await server.ask("docker_overview")];
  engine.container("n8n").Config.Labels = engine.container("sonarr").Config.Labels;
  answers.push(await server.ask("docker_list_containers", { project: "media" }));
  pass(750);
  answers.push(await list());
  for (const answer of answers) {
    expect(answer).toContain('"tried [redacted] and [redacted]"');
    expect(answer).toContain("xxx [redacted]");
  }
});

it("masks the secrets of a container at fault in the rest of a repeated answer too", async () => {
  const { engine, list, makeUnhealthy } = await start();
  engine.container("n8n").Config.Env?.push("DB_PASSWORD=canary-of-n8n-7c1e");
  makeUnhealthy("n8n", "no database");
  engine.container("sonarr").Config.Labels = { "com.docker.compose.project": "canary-of-n8n-7c1e" };
  const first = await list();
  expect(first).toContain("sonarr | [redacted] |");
  expect(await list()).toBe(first);
});

it.each([
  ["events", "Not checked:\nevents"],
  ["logs", "log not readable"],
  ["[0-9a-f]{64}/json", "Not checked:\n"],
])("does not remember a refusal of /%s", async (path, admission) => {
  const { wire, list } = await start();
  wire.intercept = ({ url }) => (url.match(`/${path}`) ? new Response("Forbidden", { status: 403 }) : undefined);
  expect(await list()).toContain(admission);
  expect(await list()).toContain(admission);
  wire.intercept = () => undefined;
  const mended = await list();
  expect(mended).toContain("permission denied");
  expect(mended).not.toContain(admission);
});

it("does not answer from memory for an engine that has stopped answering", async () => {
  const { server, wire, list } = await start();
  await list();
  wire.intercept = () => Response.json({ message: "shutting down" }, { status: 500 });
  expect(await server.fail("docker_list_containers")).toContain("shutting down");
});

it("asks again when the call whose request it shares is cancelled", async () => {
  const { server, wire, list } = await start();
  const seen = (path: string) => wire.requests.filter((request) => request.endsWith(path)).length;
  wire.intercept = ({ url }) => (url.includes("/events") && seen("/events") === 1 ? new Promise(() => {}) : undefined);
  const cancel = new AbortController();
  const first = server.client.callTool({ name: "docker_list_containers" }, { signal: cancel.signal }).catch(() => {});
  await expect.poll(() => seen("/events"), { timeout: 10_000 }).toBe(1);
  const second = list();
  await server.ask("docker_list", { kind: "networks" });
  cancel.abort();
  await first;
  expect(await second).toContain("permission denied");
  expect(await second).not.toContain("Not checked");
});

it("keeps no process alive, and holds nothing of a moment past or a container gone", async () => {
  const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;
  const details = demoEngine().container("n8n");
  const all = [toContainer(summaryOf(details))];
  const memory = new Memory();
  const before = timers();
  const moment = memory.momentOf(all);
  expect(timers()).toBe(before);
  expect(memory.momentOf(all)).toBe(moment);
  // The wall clock stands still, so only the timer can end it.
  await sleep(800);
  expect(memory.momentOf(all)).not.toBe(moment);

  await memory.causeOfEndedRun(details, async () => "first");
  expect(await memory.causeOfEndedRun(details, async () => "second")).toBe("first");
  memory.momentOf([]);
  expect(await memory.causeOfEndedRun(details, async () => "second")).toBe("second");
});

it("inspects a crashed container before any number of newer ones that have never run", async () => {
  const { engine, list, crash } = await start();
  crash("n8n", "fatal: disk is full", 5);
  for (let job = 0; job < 300; job++) engine.create(`job-${job}`, { Image: "qmcgaw/gluetun:v3" });
  expect(await list()).toMatch(/n8n .*"disk is full"[^]*Not checked:\nthe \d containers that are least likely/);
});
