import { mkdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { freePort, type TestServer } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { containerIdsIn } from "../src/connection/self.js";
import { connect, docker, IMAGE, OBEDIENT, sandbox } from "./lab.js";

const { id, label, run, folder, clear } = sandbox();
const patiently = { timeout: 60_000, interval: 500 };
let server: TestServer;
beforeAll(async () => void (server = await connect()));
afterAll(async () => {
  await clear();
  await server.close();
});

const headline = async (name: string) =>
  (await server.ask("docker_inspect", { name: `${id}-${name}` })).split("\n")[0].replaceAll(`${id}-`, "");
const sh = (script: string) => [IMAGE, "sh", "-c", script];
const refused = (started: Promise<unknown>) => expect(started).rejects.toThrow(/Error response from daemon/);

describe("faults", () => {
  it("names who holds a port", async () => {
    const port = await freePort();
    await run("first", "-p", `${port}:80`, IMAGE);
    await refused(run("second", "-p", `${port}:80`, IMAGE));
    expect(await headline("second")).toBe(`second: cannot start: port ${port} is taken by first`);
  });

  it("sees a port that a process on the host holds", async () => {
    await refused(run("clash", "-p", "9090:80", IMAGE));
    expect(await headline("clash")).toBe("clash: cannot start: port 9090 was taken by a host process");
  });

  it("names a missing mount, volume source, command and device", async () => {
    const source = join(folder, "share");
    mkdirSync(source);
    const untilTold = sh("until rm /told; do sleep 0.2; done");
    await run("mount", "--restart", "always", "--mount", `type=bind,src=${source},dst=/data`, ...untilTold);
    rmdirSync(source);
    await docker("exec", "-d", `${id}-mount`, "touch", "/told");
    await expect.poll(() => headline("mount"), patiently).toContain("cannot start");
    await expect(server.change("docker_start", { name: `${id}-mount` })).rejects.toThrow(`${source} does not exist`);
    const options = ["type=none", "o=bind", `device=${source}`].flatMap((option) => ["-o", option]);
    await docker("volume", "create", "--label", label, ...options, `${id}-share`);
    await refused(run("volume", "--mount", `src=${id}-share,dst=/data,volume-nocopy`, IMAGE));
    await refused(run("command", IMAGE, "serve-it"));
    await refused(run("device", "--device", "/dev/ttyZigbee0", IMAGE));
    expect(await Promise.all(["mount", "volume", "command", "device"].map(headline))).toEqual([
      `mount: cannot start: mount source ${source} does not exist`,
      `volume: cannot start: mount source ${source} does not exist`,
      'command: cannot start: command "serve-it" is not in the image',
      "device: cannot start: device /dev/ttyZigbee0 does not exist",
    ]);
  });

  it("finds the cause of a crash above the last line", async () => {
    await run("crash", ...sh("echo starting; echo 'FATAL: config.yml not found'; echo 'Shutting down'; exit 3"));
    await expect.poll(() => headline("crash"), patiently).toMatch(/^crash: exit 3 .*: "config.yml not found"$/);
  });

  it("sees a loop while the container is between two crashes, and a loop of OOM kills", async () => {
    const script =
      "echo x >>/runs; [ $(wc -l </runs) -gt 3 ] && exec sleep 9999; echo 'db: connection refused'; exit 2";
    await run("flap", "--restart", "always", ...sh(script));
    await run("oom", "--restart", "always", "-m", "16m", "--memory-swap", "16m", ...sh("sleep 1; exec tail /dev/zero"));
    await expect.poll(() => docker("exec", `${id}-flap`, "wc", "-l", "/runs"), patiently).toBe("4 /runs");
    expect(await headline("flap")).toBe('flap: restarting x3, exit 2: "db: connection refused"');
    await expect.poll(() => headline("oom"), patiently).toMatch(/^oom: restarting x\d+, OOM-killed, limit 16Mi$/);
    await docker("rm", "-f", `${id}-oom`);
  });

  it("sees a container left without a network by its VPN's restart", async () => {
    await run("vpn", IMAGE, ...OBEDIENT);
    await run("torrent", "--network", `container:${id}-vpn`, IMAGE, ...OBEDIENT);
    expect(await headline("torrent")).toMatch(/^torrent: running/);
    await docker("restart", `${id}-vpn`);
    expect(await docker("exec", `${id}-torrent`, "ip", "link")).not.toContain("eth0");
    expect(await headline("torrent")).toMatch(/^torrent: no network: it shares that of vpn, which restarted/);
  });

  it("raises no alarm for what is done, stopped, paused, new or still starting", async () => {
    const grumpy = sh("trap 'exit 1' TERM; sleep 9999 & wait");
    await Promise.all([
      run("ok-done", IMAGE, "true"),
      run("ok-killed", IMAGE),
      run("ok-grumpy", ...grumpy),
      run("ok-grumpy-always", "--restart", "unless-stopped", ...grumpy),
      run("ok-paused", IMAGE),
      run("ok-starting", "--health-cmd", "false", "--health-start-period", "1h", IMAGE),
      docker("create", "--name", `${id}-ok-new`, "--label", label, IMAGE),
    ]);
    await docker("stop", "-t", "2", `${id}-ok-killed`, `${id}-ok-grumpy`, `${id}-ok-grumpy-always`);
    await docker("pause", `${id}-ok-paused`);
    expect(await headline("ok-grumpy")).toMatch(/exited 1/);
    const overview = await server.ask("docker_overview");
    expect(overview).toContain(`${id}-crash (Docker)`);
    expect(overview).not.toContain(`${id}-ok-`);
    await docker("unpause", `${id}-ok-paused`);
  });
});

describe("reads", () => {
  it.each([
    ["tty", ["-t"]],
    ["framed", []],
  ])("cleans %s logs of colours and binary bytes", async (name, flags) => {
    await run(name, ...flags, ...sh(String.raw`printf '\033[31mred\033[0m\n\001\000\000\377bytes\ncaf\303\251'`));
    await docker("wait", `${id}-${name}`);
    const logs = await server.ask("docker_logs", { name: `${id}-${name}` });
    expect(logs.split("\n").slice(2)).toEqual(["> red", "> bytes", "> café"]);
  });

  it("searches a line that the engine stored in parts, and finds one error among thousands", async () => {
    const long = "head -c 16380 /dev/zero | tr '\\0' x; echo ' needle-in-two'";
    await run("long", ...sh(`${long}; seq 3000; echo 'ERROR disk full'; seq 3000`));
    await docker("wait", `${id}-long`);
    expect(await server.ask("docker_logs", { name: `${id}-long`, search: "needle-in-two" })).toContain(
      '1 with "needle-in-two"',
    );
    const logs = await server.ask("docker_logs", { name: `${id}-long`, since: "10m" });
    expect(logs).toContain("read all 6002 lines");
    expect(logs).toContain("ERROR disk full");
  });

  it("shows no secret from variables, commands, labels, health checks or URLs", async () => {
    const name = `${id}-leaky`;
    await run(
      "leaky",
      ...["DB_PASSWORD=canary-env-1a2b", "LICENCE=canary-odd-3c4d", "DB=mysql://app:canary-url-5e6f@db/app"].flatMap(
        (pair) => ["-e", pair],
      ),
      ...["homepage.widget.key=canary-label-7a8b", "hook=https://u:canary-hook-9c0d@example.org"].flatMap((pair) => [
        "-l",
        pair,
      ]),
      "--health-cmd=echo refused canary-check-1e2f; false --token canary-check-1e2f",
      "--health-interval=1s",
      "--health-retries=1",
      ...sh('echo "error: $DB_PASSWORD $DB $1"; sleep 9999'),
      "--password",
      "canary-flag-3a4b",
    );
    await expect.poll(() => headline("leaky"), patiently).toBe('leaky: unhealthy: "refused [redacted]"');
    const answers = await Promise.all([
      ...["inspect", "logs", "events", "stats", "diagnose", "restart", "remove"].map((tool) =>
        server.ask(`docker_${tool}`, { name }),
      ),
      ...["overview", "list_containers", "events", "disk_usage"].map((tool) => server.ask(`docker_${tool}`)),
    ]);
    expect(answers.join("\n")).not.toContain("canary-");
    await docker("rm", "-f", name);
  });

  it("measures a container, with its limit, and one without a network", async () => {
    await run("measured", "-m", "64m", "--network", "none", ...sh("while :; do sleep 0.05; done"));
    const stats = await server.ask("docker_stats", { name: `${id}-measured` });
    expect(stats).toMatch(new RegExp(`${id}-measured \\| (?!0%)[\\d.]+% \\| [\\d.]+[KM]i of 64Mi`));
    await docker("rm", "-f", `${id}-measured`);
    expect(await server.ask("docker_events", { name: `${id}-measured` })).toMatch(/removed\n.*exited 137/);
  });

  it("lists images, volumes and networks with their users", async () => {
    await run("user", "-v", `${id}-data:/data`, ...sh("head -c 9000000 /dev/zero >/data/file"));
    await docker("wait", `${id}-user`);
    expect(await server.ask("docker_list", { kind: "volumes" })).toMatch(new RegExp(`${id}-data .*${id}-user`));
    expect(await server.ask("docker_list", { kind: "images" })).toContain(`${IMAGE} | `);
    expect(await server.ask("docker_list", { kind: "networks" })).toMatch(/^bridge \| bridge \| 172\./m);
    expect(await server.ask("docker_disk_usage")).toContain(`volume ${id}-data 8.6Mi`);
    await docker("rm", `${id}-user`);
    await docker("volume", "rm", `${id}-data`);
  });

  it("recognises a container from the inside", async () => {
    const own = await run("inside", "--hostname", "named", IMAGE);
    expect(containerIdsIn({ mountinfo: await docker("exec", own, "cat", "/proc/self/mountinfo") })).toEqual([own]);
    expect(containerIdsIn({ cgroup: await docker("exec", own, "cat", "/proc/self/cgroup") })).toEqual([own]);
  });
});
