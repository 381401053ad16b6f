import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect as dial } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { createServer } from "node:tls";
import { freePort } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { connect, docker, DOCKER_HOST, exec, IMAGE, inspect, OBEDIENT, sandbox } from "./lab.js";

const { id, run, folder, daemon, clear } = sandbox();
const name = `${id}-web`;
const at = (...path: string[]) => join(folder, ...path);
const patiently = { timeout: 60_000, interval: 300 };
beforeAll(() => run("web", IMAGE, ...OBEDIENT));
afterAll(clear);

async function serverWith(env: Record<string, string>) {
  const server = await connect(env);
  onTestFinished(server.close);
  return server;
}

describe("TCP with TLS", () => {
  // The lab's engine has only a socket, so its TLS port is a listener that asks for a client certificate.
  let listener: ReturnType<typeof createServer>;
  let env: Record<string, string>;
  beforeAll(async () => {
    const issue = (key: string, cert: string, ...more: string[]) =>
      exec("openssl", [
        ..."req -x509 -newkey ed25519 -nodes -days 1".split(" "),
        "-subj",
        `/CN=${cert}`,
        "-keyout",
        at(key),
        "-out",
        at(cert),
        ...more,
      ]);
    const signed = ["-CA", at("ca.pem"), "-CAkey", at("ca.key")];
    await issue("ca.key", "ca.pem");
    await issue("server.key", "server.pem", ...signed, "-addext", "subjectAltName=IP:127.0.0.1");
    await issue("key.pem", "cert.pem", ...signed);
    const [ca, key, cert] = ["ca.pem", "server.key", "server.pem"].map((file) => readFileSync(at(file)));
    listener = createServer({ ca, key, cert, requestCert: true }, (socket) => {
      const engine = dial(DOCKER_HOST.replace("unix://", "")).on("error", () => socket.destroy());
      socket
        .on("error", () => engine.destroy())
        .pipe(engine)
        .pipe(socket);
    });
    await once(listener.listen(0, "127.0.0.1"), "listening");
    const host = `tcp://127.0.0.1:${(listener.address() as AddressInfo).port}`;
    env = { DOCKER_HOST: host, DOCKER_TLS_VERIFY: "1", DOCKER_CERT_PATH: folder };
  });
  afterAll(() => void listener.close());

  it("connects with the variables that the CLI connects with", async () => {
    expect(await exec("docker", ["ps"], env)).toContain(name);
    expect(await (await serverWith(env)).ask("docker_logs", { name })).toContain("> ready");
  });

  it("connects through a context that the CLI made", async () => {
    const cli = { DOCKER_CONFIG: at("cli"), DOCKER_HOST: "" };
    const endpoint = `host=${env.DOCKER_HOST},ca=${at("ca.pem")},cert=${at("cert.pem")},key=${at("key.pem")}`;
    await exec("docker", ["context", "create", "remote", "--docker", endpoint], { DOCKER_CONFIG: cli.DOCKER_CONFIG });
    expect(await (await serverWith({ ...cli, DOCKER_CONTEXT: "remote" })).ask("docker_list_containers")).toContain(
      name,
    );
  });

  it("refuses an engine that it cannot verify, and explains a missing client certificate", async () => {
    mkdirSync(at("partial"));
    const partial = { ...env, DOCKER_CERT_PATH: at("partial") };
    expect(await (await serverWith(partial)).fail("docker_list_containers")).toMatch(/untrusted certificate.*ca\.pem/);
    copyFileSync(at("ca.pem"), at("partial", "ca.pem"));
    expect(await (await serverWith(partial)).fail("docker_list_containers")).toMatch(/cert\.pem and key\.pem/);
  });
});

describe("ssh://", () => {
  let address: string;
  let PATH: string;
  beforeAll(async () => {
    const port = await freePort();
    for (const key of ["host", "user"]) await exec("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", at(key)]);
    const config = [`ListenAddress 127.0.0.1:${port}`, `HostKey ${at("host")}`, `AuthorizedKeysFile ${at("user.pub")}`];
    const rest = [
      "StrictModes no",
      "PidFile none",
      "UsePAM yes",
      `SetEnv DOCKER_HOST=${DOCKER_HOST} PATH=${process.env.PATH}`,
    ];
    writeFileSync(at("sshd_config"), [...config, ...rest].join("\n"));
    mkdirSync("/run/sshd", { recursive: true });
    daemon("/usr/sbin/sshd", ["-D", "-f", at("sshd_config")]);
    await vi.waitFor(() => exec("ssh-keyscan", ["-t", "ed25519", "-p", String(port), "127.0.0.1"]), patiently);
    writeFileSync(at("known_hosts"), `[127.0.0.1]:${port} ${readFileSync(at("host.pub"))}`);
    // ssh takes no notice of HOME, so this is how it gets a key and known hosts that are not the user's.
    const options = `-F /dev/null -i ${at("user")} -o IdentitiesOnly=yes -o UserKnownHostsFile=${at("known_hosts")}`;
    mkdirSync(at("bin"));
    writeFileSync(at("bin", "ssh"), `#!/bin/sh\nexec /usr/bin/ssh ${options} "$@"\n`, { mode: 0o755 });
    PATH = `${at("bin")}:${process.env.PATH}`;
    address = `127.0.0.1:${port}`;
  });

  it("reads and changes", async () => {
    const server = await serverWith({
      PATH,
      DOCKER_HOST: `ssh://${userInfo().username}@${address}`,
      HOMELAB_TIMEOUT: "90",
    });
    expect(await server.ask("docker_list_containers")).toContain(name);
    expect(await server.ask("docker_logs", { name })).toContain("> ready");
    const before = await inspect(name);
    await server.change("docker_restart", { name });
    expect((await inspect(name)).State.StartedAt).not.toBe(before.State.StartedAt);
  });

  it("passes on why ssh or the socket behind it failed", async () => {
    const stranger = await serverWith({ PATH, DOCKER_HOST: `ssh://no-such-user@${address}` });
    expect(await stranger.fail("docker_list_containers")).toContain("Permission denied");
    const elsewhere = await serverWith({
      PATH,
      DOCKER_HOST: `ssh://${userInfo().username}@${address}${at("absent.sock")}`,
    });
    expect(await elsewhere.fail("docker_list_containers")).toMatch(/ssh to Docker failed: .*absent\.sock/);
  });
});

describe("Podman", () => {
  const options = () => [
    `--root=${at("podman")}`,
    `--runroot=${at("run")}`,
    `--tmpdir=${at("tmp")}`,
    ..."--storage-driver vfs --cgroup-manager cgroupfs --events-backend file --runtime runc".split(" "),
  ];
  const podman = (...args: string[]) => exec("podman", [...options(), ...args]);
  // A relative parent keeps its containers inside this process's cgroups, and leaves none behind.
  const start = (container: string, ...args: string[]) =>
    podman(
      ..."run -d --network none --cgroups no-conmon --cgroup-parent . --ulimit nofile=1024 --ulimit nproc=1024 --name".split(
        " ",
      ),
      container,
      ...args,
    );
  beforeAll(async () => {
    await docker("save", "-o", at("busybox.tar"), IMAGE);
    await podman("load", "-i", at("busybox.tar"));
    await start("web", "-e", "API_TOKEN=canary-podman-1a2b", IMAGE, ...OBEDIENT);
    await start("broken", "-t", IMAGE, "sh", "-c", "echo 'cannot open /data: permission denied'; exit 1");
    await podman("wait", "broken");
    daemon("podman", [...options(), "system", "service", "--time", "0", `unix://${at("podman.sock")}`]);
    await vi.waitUntil(() => existsSync(at("podman.sock")), patiently);
  });
  afterAll(() => podman("rm", "-af", "-t", "0"));

  it("sees a failing health check, which its list does not show, and its newest events", async () => {
    const server = await serverWith({ DOCKER_HOST: `unix://${at("podman.sock")}` });
    const check = ["--health-cmd=echo no database; false", "--health-retries=1", "--health-interval=disable"];
    await start("sick", ...check, IMAGE, ...OBEDIENT);
    await expect(podman("healthcheck", "run", "sick")).rejects.toThrow("healthcheck run");
    expect(await server.ask("docker_list_containers")).toContain('sick | unhealthy: "no database"');
    await podman("stop", "sick");
    expect(await server.ask("docker_events")).toContain("sick | exited");
    await podman("rm", "sick");
  });

  it("reads, changes, and declines to recreate", async () => {
    const server = await serverWith({ DOCKER_HOST: `unix://${at("podman.sock")}` });
    expect(await server.ask("docker_list_containers")).toMatch(
      /broken \| exit 1 .*"cannot open \/data: permission denied".*\nweb \| up /,
    );
    expect(await server.ask("docker_inspect", { name: "web" })).toMatch(/Values hidden: .*API_TOKEN/);
    expect(await server.ask("docker_logs", { name: "web" })).toMatch(/^> ready$/m);
    expect(await server.ask("docker_events")).toContain("broken | exited 1");
    expect(await server.ask("docker_stats")).toContain("web | ");
    expect(await server.ask("docker_disk_usage")).toContain("busybox:1");
    for (const kind of ["images", "volumes", "networks"])
      expect(await server.ask("docker_list", { kind })).toMatch(new RegExp(kind, "i"));
    expect(await server.fail("docker_update", { name: "web" })).toContain("podman auto-update");
    await server.change("docker_stop", { name: "web" });
    await server.change("docker_start", { name: "web" });
    await server.change("docker_prune", { kind: "containers" });
    await podman("volume", "create", "spare");
    expect((await server.change("docker_prune", { kind: "volumes", all: true })).result).toContain(
      "Removed volume spare",
    );
    expect(await podman("ps", "-a", "--format", "{{.Names}} {{.State}}")).toMatch(/^web (?:running|Up .*)$/);
  });
});
