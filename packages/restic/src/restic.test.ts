import { planIn } from "@homelab/mcp-core/testing";
import { expect, test } from "vitest";
import { startStandIn } from "../test/server.js";
import { demoRepository, type DemoRepository, idOf, timeAgo } from "./demo/index.js";

const DAY = 1440;

function repositoryOf(...snapshots: [hostname: string, paths: string, minutes: number][]): DemoRepository {
  return {
    snapshots: snapshots.map(([hostname, paths, minutes], index) => ({
      id: idOf(String(index)),
      time: timeAgo(minutes),
      hostname,
      paths: paths.split(" "),
    })),
    locks: new Map(),
  };
}

const nightly = (host: string, paths: string, lastDaysAgo: number) =>
  [2, 1, 0].map((night): [string, string, number] => [host, paths, (lastDaysAgo + night) * DAY + 60]);

test("the status, overview and backups tell of the lock and the age", async () => {
  const server = await startStandIn();
  expect(await server.ask("restic_status")).toMatchInlineSnapshot(`
    "sftp:backup@nas:/mnt/tank/restic is locked, and has 14 snapshots, the newest 3d ago.
    - stale exclusive lock of PID 48211 on nas, renewed 3d ago; it blocks backups
    backup | newest | every | snapshots | size | trend
    k3s:/data | 4c1e9a07 3d ago, overdue | 1d | 14 | 212Gi | +6Gi in 6d
    Next: restic_unlock"
  `);
  expect(await server.ask("restic_overview")).toMatchInlineSnapshot(`
    "1 problem. restic: 14 snapshots.
    - restic repository: a stale lock blocks backups; last snapshot 3d ago"
  `);
});

test("snapshots are listed and filtered, and a mistyped name is an error", async () => {
  const server = await startStandIn();
  expect(await server.ask("restic_snapshots", { name: "k3s", since: "6d" })).toMatchInlineSnapshot(`
    "Snapshots of "k3s" since 6d ago in sftp:backup@nas:/mnt/tank/restic: 3.
    id | taken | size | added (in every row, host: k3s, paths: /data)
    4c1e9a07 | 3d ago | 212Gi | 1.2Gi
    a9846bb9 | 4d ago | 211Gi | 1.3Gi
    7aef7b5a | 5d ago | 210Gi | 1.4Gi"
  `);
  expect(await server.fail("restic_snapshots", { name: "k3z" })).toContain("Did you mean k3s?");
});

test("a file is found once for each version", async () => {
  const server = await startStandIn();
  expect(await server.ask("restic_find", { name: "TAXES*" })).toMatchInlineSnapshot(`
    ""TAXES*": 1 path in 1 version; searched 10 of 14 snapshots.
    path | size | modified | newest snapshot | snapshots
    /data/nextcloud/documents/taxes.pdf | 471Ki | 40d ago | 4c1e9a07 3d ago | 10"
  `);
  expect(await server.ask("restic_find", { name: "gitea.db", snapshot: "all" })).toContain("1 path in 14 versions");
  expect(await server.ask("restic_find", { name: "--help" })).toMatchInlineSnapshot(`
    "No file matches "--help" in 10 of 14 snapshots. A name must match in full; * stands for any part.
    Next: restic_find name=--help snapshot=all"
  `);
  expect(server.calls.at(-1)?.slice(-2)).toEqual(["--", "--help"]);
  expect(await server.fail("restic_find", { name: "x", snapshot: "4c1e9a08" })).toMatchInlineSnapshot(
    `"No snapshot named "4c1e9a08". Did you mean 4c1e9a07?"`,
  );
});

test("no read takes a lock or puts the password on a command line", async () => {
  const server = await startStandIn();
  for (const tool of ["restic_status", "restic_snapshots", "restic_check", "restic_unlock"]) await server.ask(tool);
  expect(server.calls.filter((args) => !args.includes("--no-lock"))).toEqual([]);
  expect(server.calls.join()).not.toContain("canary-");
});

test("unlocking removes the stale lock, and the overview follows", async () => {
  const server = await startStandIn();
  await server.ask("restic_overview");
  const { preview, result } = await server.change("restic_unlock");
  expect(preview).toContain("Remove: stale exclusive lock of PID 48211 on nas, renewed 3d ago");
  expect(result).toContain("is not locked now");
  expect(await server.ask("restic_overview")).toContain("k3s:/data (restic): last snapshot 3d ago, expected every 1d");
  expect(await server.ask("restic_unlock")).toContain("Nothing to do");
});

test("an unlock is refused if the locks changed, and a live lock is no problem", async () => {
  const repository = { ...demoRepository(), snapshots: [] };
  const server = await startStandIn(repository);
  const preview = await server.ask("restic_unlock");
  repository.locks.clear();
  repository.locks.set(idOf("live"), { time: timeAgo(1), exclusive: true, hostname: "elsewhere", pid: 7 });
  expect(await server.fail("restic_confirm", planIn(preview))).toContain("is locked and in use");
  expect(await server.fail("restic_check")).toContain("is locked and in use: live exclusive lock");
  expect(await (await startStandIn(repository)).ask("restic_overview")).toContain("No problems");
});

test.each([
  ["a punctual job", repositoryOf(...nightly("a", "/srv", 0)), {}],
  ["one old snapshot", repositoryOf(["a", "/once", 90 * DAY]), {}],
  ["a few made by hand", repositoryOf(["a", "/x", DAY + 4], ["a", "/x", DAY + 2], ["a", "/x", DAY]), {}],
  ["a job that gained a path", repositoryOf(...nightly("a", "/srv", 9), ...nightly("a", "/srv /etc", 0)), {}],
  ["a retired host", repositoryOf(...nightly("old", "/home", 200)), { retired: ["old"] }],
])("%s is not overdue", async (_, repository, settings) => {
  expect(await (await startStandIn(repository, settings)).ask("restic_overview")).toContain("No problems");
});

test("a job whose host name changes on every run is one backup, and can be overdue", async () => {
  const repository = repositoryOf(
    ["pod-a", "/data", 6 * DAY],
    ["pod-b", "/data", 5 * DAY],
    ["pod-c", "/data", 4 * DAY],
  );
  expect(await (await startStandIn(repository)).ask("restic_overview")).toContain("- /data (restic): last snapshot 4d");
});

test.each([
  ["Fatal: unable to open config file: stat /r/config: no such file or directory\n/r", "There is no restic repository"],
  ["Fatal: unable to open config file: stat /r/config: permission denied\n/r", "refused access"],
  ["Fatal: unable to open config file: dial tcp 192.0.2.40:80: connect: connection refused", "Cannot reach"],
  ['{"message_type":"exit_error","code":12,"message":"Fatal: wrong password or no key found"}', "Wrong password"],
  ["unable to create lock in backend: repository is already locked by PID 1", "is locked"],
  [`${"retrying\n".repeat(600_000)}the disk is on fire`, 'restic failed: "the disk is on fire"'],
])("failure %# is named", async (stderr, expected) => {
  const run = async () => ({ exitCode: 1, stdout: "", stderr, isCut: false });
  const repository = "rest:https://backup:canary-rest-login@nas/repo";
  const text = await (await startStandIn(undefined, { repository }, run)).fail("restic_status");
  expect(text).toContain(expected);
  expect(text).not.toContain("canary-");
});

test("among many backups, one that has stopped is still searched, and its host is named", async () => {
  const snapshots = Array.from({ length: 30 * 12 }, (_, index) => {
    const [host, night] = [index % 30, Math.floor(index / 30)];
    const time = timeAgo((night + (host === 0 ? 60 : 0)) * 1440 + host);
    return { id: idOf(`${index}`), time, hostname: `vm-${host}`, paths: ["/data"] };
  });
  const { ask, calls } = await startStandIn({ snapshots, locks: new Map() });
  expect(await ask("restic_find", { name: "taxes.pdf" })).toMatch(
    /searched 180 of 360 snapshots[^]*vm-1, vm-2 and 28 more/,
  );
  expect(calls.at(-1)).toContain(`--snapshot=${idOf("0")}`);
});
