import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { freePort } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { start } from "../test/server.js";

const password = "canary-restic-lab-91c2";
const root = mkdtempSync(join(tmpdir(), "restic-lab-"));
const patiently = { timeout: 60_000, interval: 100 };
const onPath = process.env.PATH!.split(delimiter).map((folder) => join(folder, "restic"));
/** Debian's and conda-forge's, by version. */
const programs = new Map(
  onPath.filter(existsSync).map((path) => [execFileSync(path, ["version"]).toString().split(" ")[1]!, path]),
);

afterAll(() => rmSync(root, { recursive: true, force: true }));

async function end(child: ChildProcess) {
  if (child.kill("SIGKILL")) await once(child, "exit");
}

test("the lab has a restic from before exit codes and sizes, and one from after", () => {
  const minors = [...programs.keys()].map((version) => Number(version.split(".")[1]));
  expect([minors.some((minor) => minor < 17), minors.some((minor) => minor >= 17)]).toEqual([true, true]);
});

describe.each([...programs])("restic %s", (version, program) => {
  const [repository, data] = [join(root, version, "repo"), join(root, version, "data")];
  const envFor = (location: string, more = {}) => ({
    HOME: root,
    RESTIC_REPOSITORY: location,
    RESTIC_PASSWORD: password,
    ...more,
  });
  const restic = (args: string[], env = envFor(repository)) => execFileSync(program, args, { env });
  const serve = (settings = {}) => start({ program, repository, password, ...settings });

  beforeAll(() => {
    mkdirSync(data, { recursive: true });
    restic(["init"]);
    writeFileSync(join(data, "--help"), "");
    for (const size of [1024, 3072]) {
      writeFileSync(join(data, "Notes.txt"), "x".repeat(size));
      restic(["backup", "--host=box", data]);
    }
  });

  test("status gives the size and its trend, and find the versions", async () => {
    const server = await serve();
    expect(await server.ask("restic_status")).toMatch(/is not locked, and has 2 snapshots[^]*box:.* 3Ki \| \+2Ki in/);
    expect(await server.ask("restic_find", { name: "notes.*" })).toMatch(/1 path in 2 versions[^]*3Ki[^]*1Ki/);
    expect(await server.ask("restic_find", { name: "--help", snapshot: "latest" })).toContain("data/--help | 0B");
  });

  test("missing, wrong password and unknown snapshot are told apart", async () => {
    const missing = await serve({ repository: join(root, "nothing") });
    expect(await missing.fail("restic_snapshots")).toContain("There is no restic repository at");
    expect(await (await serve({ password: "canary-wrong" })).fail("restic_snapshots")).toContain("Wrong password");
    const unknown = await (await serve()).fail("restic_find", { name: "Notes.txt", snapshot: "deadbeef" });
    expect(unknown).toContain('No snapshot named "deadbeef"');
  });

  test("a running backup's lock is kept, and removed once it is killed", async () => {
    const backup = spawn(program, ["backup", "--stdin"], { env: envFor(repository) });
    onTestFinished(() => end(backup));
    const locks = () => readdirSync(join(repository, "locks")).filter((name) => name.length === 64);
    await expect.poll(locks, patiently).toHaveLength(1);
    const server = await serve();
    expect(await server.fail("restic_check")).toContain(`is locked and in use: live shared lock of PID ${backup.pid}`);
    await end(backup);
    expect(await server.ask("restic_status")).toContain("stale shared lock");
    expect((await server.change("restic_unlock")).result).toContain("is not locked now");
    expect(locks()).toEqual([]);
  });

  test("an S3 repository is read, and a wrong key or path is an error", async () => {
    const address = `127.0.0.1:${await freePort()}`;
    const env = { AWS_ACCESS_KEY_ID: "lab-access", AWS_SECRET_ACCESS_KEY: "canary-s3-4be1" };
    const store = join(root, version, "s3");
    mkdirSync(join(store, "backups"), { recursive: true });
    const flags = [`--addr=${address}`, `--auth-key=${Object.values(env).join()}`, "--config="];
    const s3 = spawn("rclone", ["serve", "s3", ...flags, store], { stdio: "ignore" });
    onTestFinished(() => end(s3));
    await expect.poll(() => fetch(`http://${address}`), patiently).toBeDefined();
    const location = `s3:http://${address}/backups`;
    restic(["init"], envFor(location, env));
    restic(["backup", "--host=cloud", data], envFor(location, env));

    expect(await (await serve({ repository: location, env })).ask("restic_snapshots")).toMatch(/: 1\.\n[^]*cloud/);
    const missing = await serve({ repository: `${location}/other`, env });
    expect(await missing.fail("restic_snapshots")).toContain("There is no restic repository at");
    const denied = await serve({ repository: location, env: { ...env, AWS_SECRET_ACCESS_KEY: "canary-wrong" } });
    expect(await denied.fail("restic_snapshots")).toContain("refused access");
  });

  test("the check passes, and then finds a damaged pack", async () => {
    const server = await serve();
    expect(await server.ask("restic_check", { percent: 100 })).toContain("No errors");
    const packs = readdirSync(join(repository, "data"), { recursive: true, encoding: "utf8" });
    const pack = join(
      repository,
      "data",
      packs.find((name) => name.length > 60)!,
    );
    chmodSync(pack, 0o600);
    appendFileSync(pack, "x");
    expect(await server.ask("restic_check")).toMatch(/has errors[^]*repository contains errors/);
  });
});

test("cancelling ends restic and what it started", async () => {
  const [script, pidFile] = [join(root, "slow-password"), join(root, "pids")];
  writeFileSync(script, `#!/bin/sh\necho $PPID $$ >${pidFile}\nexec sleep 600\n`);
  chmodSync(script, 0o700);
  const server = await start({ repository: join(root, "nothing"), passwordCommand: script });
  const cancel = new AbortController();
  const call = server.client.callTool({ name: "restic_snapshots", arguments: {} }, { signal: cancel.signal });
  await expect.poll(() => readFileSync(pidFile, "utf8"), patiently).toMatch(/\d+ \d+\n/);
  cancel.abort();
  await expect(call).rejects.toThrow(/abort/i);
  const isRunning = (pid: string) => existsSync(`/proc/${pid}`) && readFileSync(`/proc/${pid}/cmdline`).length > 0;
  await expect.poll(() => readFileSync(pidFile, "utf8").trim().split(" ").filter(isRunning), patiently).toEqual([]);
});
