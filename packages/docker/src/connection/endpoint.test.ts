import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { hasEngine, resolveEndpoint } from "./endpoint.js";
import { containerIdsIn } from "./self.js";
import { sshArguments } from "./ssh.js";
import { openTransport } from "./transport.js";

const env = { HOME: "/nowhere/me", XDG_RUNTIME_DIR: "/nowhere/run" };

it("tries the default, rootless, Desktop and Podman sockets in turn", () => {
  const sockets = [
    "/var/run/docker.sock",
    "/nowhere/run/docker.sock",
    "/nowhere/me/.docker/run/docker.sock",
    "/nowhere/me/.docker/desktop/docker.sock",
    "/nowhere/run/podman/podman.sock",
    "/run/podman/podman.sock",
  ];
  sockets.forEach((socket, index) => {
    const exists = (path: string) => sockets.slice(index).includes(path);
    expect(hasEngine(env, exists)).toBe(true);
    expect(resolveEndpoint({}, env, exists).host).toBe(`unix://${socket}`);
  });
  expect(hasEngine(env, () => false)).toBe(false);
});

it("prefers the host to the current context, and that to a socket", () => {
  const DOCKER_CONFIG = mkdtempSync(join(tmpdir(), "docker-config-"));
  onTestFinished(() => rmSync(DOCKER_CONFIG, { recursive: true }));
  const meta = join(DOCKER_CONFIG, "contexts/meta", createHash("sha256").update("nas").digest("hex"));
  mkdirSync(meta, { recursive: true });
  writeFileSync(join(meta, "meta.json"), JSON.stringify({ Endpoints: { docker: { Host: "ssh://nas" } } }));
  writeFileSync(join(DOCKER_CONFIG, "config.json"), JSON.stringify({ currentContext: "nas" }));
  const hostFor = (settings: object) => resolveEndpoint(settings, { DOCKER_CONFIG }, () => true).host;
  expect(hasEngine({ DOCKER_CONFIG }, () => false)).toBe(true);
  expect(hostFor({})).toBe("ssh://nas");
  expect(hostFor({ host: "tcp://pi:2375", context: "nas" })).toBe("tcp://pi:2375");
  expect(hostFor({ context: "default" })).toBe("unix:///var/run/docker.sock");
  expect(() => hostFor({ context: "gone" })).toThrow("Cannot read the Docker context gone");
});

it.each([
  [{ host: "tcp://nas" }, "http://nas:2375", "nas"],
  [{ host: "tcp://192.0.2.30", tlsVerify: true }, "https://192.0.2.30:2376", "192.0.2.30"],
  [{ host: "nas:80/docker/" }, "http://nas:80/docker/", "nas"],
  [{ host: "https://me:pw@docker.lab.example" }, "https://me:pw@docker.lab.example", "docker.lab.example"],
  [{ host: "tcp://localhost:2375" }, "http://localhost:2375", undefined],
  [{ host: "ssh://me@[2001:db8::1]:2222" }, "http://docker", "2001:db8::1"],
])("understands %j", (settings, url, remoteHost) => {
  const transport = openTransport(resolveEndpoint(settings, env), env);
  expect([transport.url, transport.remoteHost]).toEqual([url, remoteHost]);
  expect(transport.label).not.toContain("pw");
});

it("keeps an address from becoming an ssh option or a remote command", () => {
  expect(sshArguments(new URL("ssh://me@-oops:22")).slice(-7)).toEqual([
    "-l",
    "me",
    "-p",
    "22",
    "--",
    "-oops",
    "docker system dial-stdio",
  ]);
  expect(() => sshArguments(new URL("ssh://nas/tmp/a;b"))).toThrow("not a plain socket path");
  expect(() => sshArguments(new URL("ssh://me:pw@nas"))).toThrow("cannot hold a password");
  expect(() => openTransport({ host: "fd://3" }, env)).toThrow("is not the address of a Docker engine");
});

it("does not take the host's view of a container's mounts for being inside it", () => {
  const id = "ab".repeat(32);
  expect(
    containerIdsIn({ mountinfo: `9 1 0:5 / /var/lib/docker/containers/${id}/mounts/shm rw - tmpfs shm rw` }),
  ).toEqual([]);
  expect(containerIdsIn({ mountinfo: `9 1 0:5 /overlay-containers/${id}/userdata/hosts /etc/hosts rw` })).toEqual([id]);
});

it("takes DOCKER_TLS_VERIFY=0 for yes, as the CLI does, but not for another instance's host", () => {
  const cli = { ...env, DOCKER_HOST: "tcp://nas:2376", DOCKER_TLS_VERIFY: "0" };
  expect(resolveEndpoint({ host: cli.DOCKER_HOST, tlsVerify: false }, cli).tls).toEqual({
    certPath: "/nowhere/me/.docker",
    verifies: true,
  });
  expect(resolveEndpoint({ host: "tcp://pi:2375" }, cli).tls).toBeUndefined();
});
