import { once } from "node:events";
import { request } from "node:http";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, type TestServer } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { connect, docker, DOCKER_HOST, exec, IMAGE, inspect, OBEDIENT, sandbox } from "./lab.js";

const { id, label, run, image, folder, daemon, clear } = sandbox();
const DOCKER_CONFIG = join(folder, "cli");
const PASSWORD = "canary-registry-4f1c";
const PASSWORD_HASH = "$2b$04$2awZKJVLl362hDwkuKNJsee7VKioMhYIZGK6vLJhtCfR1/tCSItOu";
const COMMAND = `CMD ${JSON.stringify(OBEDIENT)}`;
let registry: string;
let server: TestServer;

beforeAll(async () => {
  registry = `127.0.0.1:${await freePort()}`;
  mkdirSync(DOCKER_CONFIG);
  writeFileSync(join(folder, "htpasswd"), `me:${PASSWORD_HASH}\n`);
  const config = {
    version: "0.1",
    storage: { filesystem: { rootdirectory: join(folder, "registry") } },
    http: { addr: registry },
    auth: { htpasswd: { realm: "lab", path: join(folder, "htpasswd") } },
  };
  writeFileSync(join(folder, "registry.yml"), JSON.stringify(config));
  daemon("docker-registry", ["serve", join(folder, "registry.yml")]);
  await vi.waitFor(() => exec("docker", ["login", "-u", "me", "-p", PASSWORD, registry], { DOCKER_CONFIG }), {
    timeout: 30_000,
    interval: 300,
  });
  server = await connect({ DOCKER_CONFIG });
});
afterAll(async () => {
  await clear();
  await server.close();
});

/** Puts an image in the registry and leaves no copy on the engine. */
async function publish(tag: string, ...changes: string[]) {
  const reference = `${registry}/${tag}`;
  const imageId = await image(reference, ...changes);
  await exec("docker", ["push", reference], { DOCKER_CONFIG });
  await docker("rmi", reference);
  return { reference, imageId };
}

async function install(tag: string, ...changes: string[]) {
  const published = await publish(tag, ...changes);
  await exec("docker", ["pull", published.reference], { DOCKER_CONFIG });
  return published;
}

const mountsOf = ({ Mounts }: any) => Mounts.map((m: any) => `${m.Destination} ${m.Name ?? m.Source} ${m.RW}`).sort();
const networksOf = ({ Id, NetworkSettings }: any) =>
  Object.entries<any>(NetworkSettings.Networks).map(([name, { IPAddress, Aliases }]) => [
    name,
    IPAddress,
    Aliases.filter((alias: string) => !Id.startsWith(alias)),
  ]);

it("pulls, recreates with nothing lost, and goes back in a plan of its own", async () => {
  const name = `${id}-app`;
  const old = await install(
    "team/app",
    "ENV VERSION=1",
    "LABEL release=1",
    "VOLUME /implied",
    "WORKDIR /tmp",
    "EXPOSE 80",
    COMMAND,
  );
  await docker("network", "create", "--label", label, "--subnet", "10.231.1.0/24", `${id}-front`);
  await docker("network", "create", "--label", label, "--subnet", "10.231.2.0/24", `${id}-back`);
  await docker("volume", "create", "--label", label, `${id}-named`);
  const flags = `--restart always -m 64m --cap-add NET_ADMIN --add-host nas:192.0.2.40
    -e DB_PASSWORD=canary-env-1a2b -l mine=yes -p ${await freePort()}:80 --tmpfs /run
    -v /anonymous --mount dst=/mounted -v ${id}-named:/named -v ${folder}:/bound:ro
    --network ${id}-front --ip 10.231.1.50 --network-alias web`;
  await run("app", ...flags.split(/\s+/), old.reference);
  await docker("network", "connect", "--ip", "10.231.2.60", "--alias", "api", `${id}-back`, name);
  const files = ["implied", "anonymous", "mounted", "named"].map((volume) => `/${volume}/file`);
  await docker("exec", name, "sh", "-c", `echo data | tee ${files.join(" ")}`);
  const before = await inspect(name);
  expect(await server.ask("docker_update", { name })).toMatch(/^Nothing to do: .* already runs the newest/);

  const newCommand = ["sh", "-c", "trap 'exit 0' TERM; echo second; sleep 9999 & wait"];
  const next = await publish(
    "team/app",
    "ENV VERSION=2",
    "LABEL release=2",
    "WORKDIR /etc",
    `CMD ${JSON.stringify(newCommand)}`,
  );
  await server.ask("docker_update", { name });
  await expect(docker("inspect", next.imageId)).rejects.toThrow(/no such object/i);
  const { preview, result } = await server.change("docker_update", { name });
  expect(preview + result).not.toContain("canary-");
  expect(result).toContain(`Undo: docker_rollback name=${name}`);

  const after = await inspect(name);
  expect(after.Image).toBe(next.imageId);
  expect(after.Config).toMatchObject({ Cmd: newCommand, WorkingDir: "/etc", Labels: { release: "2", mine: "yes" } });
  expect(after.Config.Env.sort()).toEqual(["DB_PASSWORD=canary-env-1a2b", "PATH=/bin", "VERSION=2"]);
  expect(after.Config.Hostname).toBe(after.Id.slice(0, 12));
  expect({ ...after.HostConfig, Mounts: null }).toEqual({ ...before.HostConfig, Mounts: null });
  expect(mountsOf(after)).toEqual(mountsOf(before));
  expect(networksOf(after)).toEqual(networksOf(before));
  expect(await docker("exec", name, "cat", ...files)).toBe("data\ndata\ndata\ndata");
  expect(await inspect(before.Id)).toMatchObject({
    State: { Running: false },
    HostConfig: { RestartPolicy: { Name: "no" } },
  });
  expect(await server.ask("docker_overview")).not.toContain(name);

  expect((await server.change("docker_rollback", { name })).preview).toContain("If it migrated it");
  const restored = await inspect(name);
  expect(restored).toMatchObject({ Id: before.Id, State: { Running: true }, HostConfig: before.HostConfig });
  expect(networksOf(restored)).toEqual(networksOf(before));
});

it("moves the containers in its network along, there and back", async () => {
  const [vpn, torrent] = [`${id}-vpn`, `${id}-torrent`];
  await run("vpn", (await install("vpn:1", COMMAND)).reference);
  const client = await install("torrent", "EXPOSE 8080", "VOLUME /config", COMMAND);
  await run("torrent", "--network", `container:${vpn}`, "--restart", "unless-stopped", client.reference);
  await install("torrent", "ENV UNWANTED=1", COMMAND);
  const before = await inspect(torrent);
  const expectTogether = async () => {
    const namespaceOf = (name: string) => docker("exec", name, "readlink", "/proc/self/ns/net");
    expect(await namespaceOf(torrent)).toBe(await namespaceOf(vpn));
    const now = await inspect(torrent);
    expect(now).toMatchObject({ Image: client.imageId, HostConfig: { RestartPolicy: { Name: "unless-stopped" } } });
    expect(mountsOf(now)).toEqual(mountsOf(before));
  };
  await server.change("docker_update", { name: vpn, image: (await publish("vpn:2", "ENV V=2", COMMAND)).reference });
  await expectTogether();
  await server.change("docker_rollback", { name: vpn });
  await expectTogether();
});

it("puts the old container and its guest back when the new one cannot be created or started", async () => {
  const name = `${id}-fragile`;
  await run("fragile", "--restart", "always", (await install("fragile:1", COMMAND)).reference);
  await run("guest", "--network", `container:${name}`, IMAGE, ...OBEDIENT);
  const before = await inspect(name);
  const attempts = [
    [(await publish("fragile:2", 'CMD ["absent"]')).reference, /"absent" is not in the image.*was put back/],
    [(await publish("fragile:3")).reference, /No command specified.*was put back/i],
    [`${registry}/fragile:4`, /not found|unknown/],
  ] as const;
  for (const [reference, reason] of attempts) {
    await expect(server.change("docker_update", { name, image: reference })).rejects.toThrow(reason);
    expect(await inspect(name)).toMatchObject({
      Id: before.Id,
      State: { Running: true },
      HostConfig: before.HostConfig,
    });
    expect(await docker("exec", `${id}-guest`, "ip", "link")).toContain("eth0");
    expect(await docker("ps", "-aq", "--filter", `name=${name}`, "--filter", `name=${id}-guest`)).toMatch(/^\w+\n\w+$/);
  }
});

it("leaves a version that ran and then crashed for a person to roll back", async () => {
  const name = `${id}-migrating`;
  await run("migrating", (await install("migrating", COMMAND)).reference);
  await publish("migrating", `CMD ["sh","-c","echo migration failed; exit 1"]`);
  await expect(server.change("docker_update", { name })).rejects.toThrow(/"migration failed"[^]*Undo: docker_rollback/);
  await server.change("docker_rollback", { name });
  expect((await inspect(name)).State.Running).toBe(true);
});

it("updates a stopped container on the host's network from a local build, with its own entrypoint", async () => {
  const name = `${id}-built`;
  const tag = `${registry}/built:dev`;
  await image(tag, 'ENTRYPOINT ["false"]');
  await docker(
    "create",
    "--name",
    name,
    "--label",
    label,
    "--network",
    "host",
    "--entrypoint",
    "",
    tag,
    "echo",
    "mine",
  );
  const rebuilt = await image(tag, 'ENTRYPOINT ["false"]', "ENV BUILD=2");
  expect((await server.change("docker_update", { name })).result).toContain("is stopped, as it was");
  expect(await inspect(name)).toMatchObject({ Image: rebuilt, HostConfig: { NetworkMode: "host" } });
  expect(await docker("start", "-a", name)).toBe("mine");
});

it("keeps a fixed MAC address", async () => {
  const name = `${id}-fixed`;
  const { reference } = await install("fixed", COMMAND);
  // Newer CLIs cannot set one on an older engine.
  const creation = request({
    socketPath: DOCKER_HOST.replace("unix://", ""),
    method: "POST",
    path: `/v1.41/containers/create?name=${name}`,
    headers: { "content-type": "application/json" },
  }).end(JSON.stringify({ Image: reference, MacAddress: "02:00:5e:10:00:99" }));
  await once(creation, "response");
  await publish("fixed", "ENV V=2", COMMAND);
  await server.change("docker_update", { name });
  await docker("start", name);
  expect(await docker("exec", name, "ip", "link")).toContain("02:00:5e:10:00:99");
});

it("leaves a Compose project so that Compose keeps the new container and drops the old", async () => {
  const { reference } = await install("composed", "VOLUME /data", COMMAND);
  const file = join(folder, "compose.yaml");
  const project = {
    name: id,
    services: { web: { image: reference, labels: [label] } },
    networks: { default: { labels: [label] } },
  };
  writeFileSync(file, JSON.stringify(project));
  const up = () => exec("docker-compose", ["-f", file, "up", "-d"]);
  await up();
  await publish("composed", "VOLUME /data", "ENV V=2", COMMAND);
  await server.change("docker_update", { name: `${id}-web-1` });
  const updated = await inspect(`${id}-web-1`);
  await up();
  expect(await docker("ps", "-aq", "--no-trunc", "--filter", `label=com.docker.compose.project=${id}`)).toBe(
    updated.Id,
  );
  expect((await inspect(updated.Id)).State).toMatchObject({ Running: true, StartedAt: updated.State.StartedAt });
});
