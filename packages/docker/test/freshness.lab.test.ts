import { setTimeout as sleep } from "node:timers/promises";
import { freePort, type TestServer } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll, expect, it } from "vitest";
import { connect, docker, IMAGE, inspect, OBEDIENT, sandbox } from "./lab.js";

const { id, label, run, clear } = sandbox();
const patiently = { timeout: 60_000, interval: 200 };
let server: TestServer;
beforeAll(async () => void (server = await connect()));
afterAll(async () => {
  await clear();
  await server.close();
});

const sh = (script: string) => [IMAGE, "sh", "-c", script];

async function row(name: string) {
  const list = await server.ask("docker_list_containers");
  expect(list).not.toContain("canary-");
  return list
    .split("\n")
    .find((line) => line.startsWith(`${id}-${name} |`))
    ?.replaceAll(`${id}-`, "");
}

/** Keeps asking for a second, so that whatever could be remembered is, and gives the next answer. */
async function rowInASecond(name: string) {
  for (const end = Date.now() + 1000; Date.now() < end; await sleep(50)) await row(name);
  return row(name);
}

it("shows at once a crash, a start and a removal by the CLI", async () => {
  const script = 'until rm /told; do sleep 0.1; done 2>/dev/null; echo "fatal: $DB_PASSWORD was refused"; exit 3';
  await run("app", "-e", "DB_PASSWORD=canary-fresh-1a2b", ...sh(script));
  expect(await row("app")).toContain("| up ");
  await docker("exec", "-d", `${id}-app`, "touch", "/told");
  await docker("wait", `${id}-app`);
  await expect.poll(() => docker("ps", "-q", "--filter", `name=${id}-app`), patiently).toBe("");
  expect(await row("app")).toMatch(/exit 3 .*"\[redacted\] was refused"/);
  expect(await rowInASecond("app")).toMatch(/exit 3 \d+s ago: "\[redacted\] was refused"/);
  await docker("start", `${id}-app`);
  expect(await row("app")).toContain("| up ");
  await docker("rm", "-f", `${id}-app`);
  expect(await row("app")).toBeUndefined();
});

it("shows a failed start, which changes no status: the CLI's within a second, ours at once", async () => {
  const port = await freePort();
  await run("holder", "-p", `${port}:80`, IMAGE, ...OBEDIENT);
  for (const name of ["theirs", "ours"])
    await docker("create", "--name", `${id}-${name}`, "--label", label, "-p", `${port}:80`, IMAGE);
  expect(await row("theirs")).toContain("| created");
  await expect(docker("start", `${id}-theirs`)).rejects.toThrow("port is already allocated");
  expect(await docker("ps", "-a", "--filter", `name=${id}-theirs`, "--format", "{{.Status}}")).toBe("Created");
  expect(await rowInASecond("theirs")).toContain(`cannot start: port ${port} is taken by holder`);
  await expect(server.change("docker_start", { name: `${id}-ours` })).rejects.toThrow("cannot start");
  expect(await row("ours")).toContain(`cannot start: port ${port} is taken by holder`);
});

it("follows a health check's output within a second", async () => {
  await run("sick", "--health-cmd=cat /why; false", "--health-interval=1s", "--health-retries=1", IMAGE);
  for (const why of ["no database", "no disk"]) {
    await docker("exec", `${id}-sick`, "sh", "-c", `echo ${why} >/next; mv /next /why`);
    const engineSays = async () => (await row("sick")) && (await inspect(`${id}-sick`)).State.Health.Log.at(-1)?.Output;
    await expect.poll(engineSays, patiently).toContain(why);
    expect(await rowInASecond("sick")).toContain(`unhealthy: "${why}"`);
  }
  await docker("rm", "-f", `${id}-sick`);
});

it("follows the count and the exit code of a restart loop", async () => {
  const script = "until rm /told; do sleep 0.1; done 2>/dev/null; echo x >>/runs; exit $(wc -l </runs)";
  await run("loop", "--restart", "always", ...sh(script));
  const crash = async (restarts: number) => {
    await docker("exec", "-d", `${id}-loop`, "touch", "/told");
    const engineSays = async () => {
      await row("loop");
      const { State, RestartCount } = await inspect(`${id}-loop`);
      return `${State.Status} ${RestartCount}`;
    };
    await expect.poll(engineSays, patiently).toBe(`running ${restarts}`);
    return rowInASecond("loop");
  };
  expect(await crash(1)).toContain("| up ");
  expect(await crash(2)).toContain("restarting x2, exit 2");
  expect(await crash(3)).toContain("restarting x3, exit 3");
});
