import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { release, tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { start } from "../test/server.js";
import { startTestbox } from "../test/testbox.js";

let box: Awaited<ReturnType<typeof startTestbox>>;
beforeAll(async () => void (box = await startTestbox()));
afterAll(() => box?.stop());

const over = (hosts: string, settings: object = {}) =>
  start({ settings: { systems: { host: { hosts, sshConfig: box.sshConfig, connectTimeout: 30, ...settings } } } });
/** The overview gives a host under five seconds, which a loaded machine may miss. */
const overviewOf = (server: Awaited<ReturnType<typeof over>>) => () => server.ask("host_overview");
const patiently = { timeout: 30_000, interval: 500 };

describe("this machine", () => {
  test("status needs no settings", async () => {
    expect(await (await start({})).ask("host_status")).toMatch(
      new RegExp(`^local: .*kernel ${release()}, up .*\nload: [\\d. ]+ on \\d+ cores?\nmemory: \\S+ of \\S+ used`),
    );
  });

  test("finds a port and a process, without its secret", async () => {
    const listener = createServer().listen(0, "127.0.0.1");
    await once(listener, "listening");
    const child = spawn("sh", ["-c", "read line", "/opt/marker-7", "-k", "canary-argv-4"]);
    onTestFinished(() => void (listener.close(), child.kill()));
    const { port } = listener.address() as AddressInfo;
    const server = await start({});
    expect(await server.ask("host_ports", { port })).toMatch(
      new RegExp(`${port}/tcp \\| 127.0.0.1 \\| .*\\(${process.pid}\\)`),
    );
    expect(await server.ask("host_processes", { search: "marker-7" })).toMatch(
      new RegExp(`${child.pid} \\| root .* sh -c \\[redacted\\] /opt/marker-7 -k \\[redacted\\]$`),
    );
  });
});

describe("ssh", () => {
  test("an unknown host key is refused with the fix, whatever the configuration allows", async () => {
    const known = readFileSync(join(box.folder, "known_hosts"), "utf8");
    expect(await (await over("stranger")).fail("host_status")).toMatch(
      /host key of stranger is not known.*run `ssh -F \S+ stranger` once/,
    );
    expect(readFileSync(join(box.folder, "known_hosts"), "utf8")).toBe(known);
  });

  test("a changed host key is refused with the fix", async () => {
    expect(await (await over("changed")).fail("host_status")).toMatch(
      /host key of changed has changed.*ssh-keygen -f .* -R/,
    );
  });

  test("a refused login is a gap, and a closed port a finding", async () => {
    const server = await over("locked,off");
    await expect
      .poll(overviewOf(server), patiently)
      .toMatch(/off: .*Connection refused[^]*Not checked.*locked refused the SSH login/);
  });

  test("a host in the SSH configuration is out of reach unless it is listed", async () => {
    expect(await (await over("guest")).fail("host_status", { host: "testbox" })).toContain(
      'No listed host named "testbox"',
    );
  });

  test("calls share one connection, which ends with the server", async () => {
    const commands = { peer: { description: "Our address", run: ["printenv", "SSH_CLIENT"], risk: "read" } };
    const server = await over("testbox", { commands });
    const first = await server.ask("host_commands", { name: "peer" });
    expect(await server.ask("host_commands", { name: "peer" })).toBe(first);
    const connection = () => box.ssh(`ss -Htn state established sport = :${/127.0.0.1 (\d+)/.exec(first)![1]}`);
    expect(connection()).not.toBe("");
    await server.close();
    await expect.poll(connection, { timeout: 20_000 }).toBe("");
    await expect
      .poll(() => readdirSync(tmpdir()).filter((name) => name.startsWith("mcp-ssh-")), { timeout: 20_000 })
      .toEqual([]);
  });

  test.each(["--help", "a; b", "$(id) 'x' \"y\" *"])("%s stays a name", async (name) => {
    const folder = join(box.folder, "names", name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, name), "x".repeat(20_000));
    const commands = {
      say: { description: "Print", run: ["printf", "[%s]", "--", "{text}"], args: { text: {} }, risk: "read" },
    };
    const server = await over("testbox", { commands, files: [join(folder, name)] });
    expect(await server.ask("host_disk_usage", { path: folder })).toContain(`\n${name} | 20Ki`);
    expect(await server.ask("host_read_file", { path: join(folder, name) })).toContain("> xxx");
    expect(await server.ask("host_commands", { name: "say", args: { text: name } })).toContain(`[${name}]`);
    expect(await server.fail("host_journal", { name })).toContain("No unit on testbox");
  });

  test("a command is ended on the host when its time is up", async () => {
    const server = await over("testbox", {
      commands: { nap: { description: "Wait", run: ["sleep", "77"], risk: "read", timeout: 1 } },
    });
    expect(await server.ask("host_commands", { name: "nap" })).toContain("was stopped (its limit is 1s)");
    expect(box.ssh("ps -eo args")).not.toContain("sleep 77");
  });
});

describe("systemd", () => {
  test("the overview names a failed unit's cause and a full filesystem", async () => {
    box.ssh("head -c 1040000 /dev/zero >/mnt/big");
    onTestFinished(() => void box.ssh("rm /mnt/big"));
    const server = await over("testbox");
    await expect
      .poll(overviewOf(server), patiently)
      .toMatch(
        /backup \(unit on testbox\): failed .*, exit 3: "cannot open repository with \[redacted\]:? permission denied"/,
      );
    await expect.poll(overviewOf(server), patiently).toMatch(/testbox: \/mnt is 99.\d+% full/);
    expect(await server.ask("host_diagnose", { name: "backup" })).toContain("permission denied");
  });

  test("a failed unit's cause is found although journald was behind", async () => {
    box.ssh(`journald=$(systemctl show --value -p MainPID systemd-journald); kill -STOP $journald
for n in 1 2 3 4 5 6 7 8; do echo MESSAGE=backlog | logger --journald; done
systemctl start backup; kill -CONT $journald`);
    const server = await over("testbox");
    await expect.poll(() => box.ssh("journalctl -u backup | grep -c Starting || true"), patiently).toBe("2\n");
    expect(await server.ask("host_services")).toMatch(/backup: failed .*exit 3: "cannot open repository/);
  });

  test("the journal gives the last lines, folds the rest and masks the unit's secrets", async () => {
    const server = await over("testbox");
    expect(await server.ask("host_journal", { name: "web", lines: 2, since: "1h" })).toMatch(
      /:\n> request 300\n> using \[redacted\]$/,
    );
    expect(await server.ask("host_journal", { name: "web" })).toContain("(x300 like this)");
    expect(await server.ask("host_journal", { priority: "err" })).toContain("systemd: Failed to start backup.service");
    expect(await server.ask("host_journal", { search: "using|repository" })).not.toContain("canary-");
    expect(await server.ask("host_journal", { name: "kernel" })).toContain("no log lines");
    expect(await server.ask("host_read_file", { path: "/etc/fstab" })).toContain("password=[redacted]");
  });

  test("restarts a unit as root, or through sudo", async () => {
    for (const server of [
      await over("testbox", { restartable: "web" }),
      await over("admin", { restartable: "web", sudo: true }),
    ]) {
      const before = box.ssh("systemctl show -p MainPID web");
      expect((await server.change("host_restart", { name: "web" })).result).toMatch(
        /Restarted web.service on \w+; it is running/,
      );
      expect(box.ssh("systemctl show -p MainPID web")).not.toBe(before);
    }
  });

  test("a restart that does not hold is reported with its cause", async () => {
    const server = await over("testbox", { restartable: "flaky,backup" });
    await expect(server.change("host_restart", { name: "flaky" })).rejects.toThrow(
      /crash loop.*exit 1: "port 80 is already in use"/,
    );
    await expect(server.change("host_restart", { name: "backup" })).rejects.toThrow(/failed .*exit 3/);
    expect(await server.ask("host_services")).toMatch(/2 failed units[^]*- flaky: crash loop[^]*running: .*web/);
  });

  test("a user without rights is told what is missing", async () => {
    const server = await over("guest", { restartable: "web" });
    expect(await server.fail("host_journal", { name: "web" })).toContain("systemd-journal group");
    expect(await server.ask("host_services")).toMatch(/backup: failed .*exit 3; its log is not readable/);
    await expect(server.change("host_restart", { name: "web" })).rejects.toThrow(
      /Cannot restart web.service.*HOST_SUDO/,
    );
  });
});

test("a host with only BusyBox answers what it can, and says what it cannot", async () => {
  const server = await over("small");
  expect(await server.ask("host_status")).toMatch(
    /load: .*\nmemory: .*\n(?:OOM.*\n)?disk: .*\nfailed units: not checked \(systemd is not running\)\nupdates: not checked/,
  );
  expect(await server.ask("host_disk_usage")).toMatch(/^\/ \| \w+ \| \S+ \(\S+%\)/m);
  expect(await server.ask("host_disk_usage", { path: join(box.folder, "etc") })).toMatch(/^systemd \| \d/m);
  expect(await server.ask("host_ports", { port: box.port })).toContain(`${box.port}/tcp | 127.0.0.1`);
  expect(await server.ask("host_processes", { search: "sleep" })).toMatch(/\| root \| \S+% \| \S+i \| sleep/);
  await expect.poll(overviewOf(server), patiently).toContain("small units: systemd is not running");
});

test("sensors, disks and pools are found through /sys", async () => {
  const server = await over("metal");
  expect(await server.ask("host_status")).toContain("temperature: coretemp 98°C (limit 100°C)\n");
  expect(await server.ask("host_disk_health")).toMatch(
    /tank \| DEGRADED .* sda FAULTED\nNot checked:\nSMART: [^\n]*\/dev\/sdzz[^\n]*$/,
  );
});
