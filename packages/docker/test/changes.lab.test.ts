import { freePort, planIn, type TestServer } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll, expect, it } from "vitest";
import { connect, docker, IMAGE, inspect, OBEDIENT, sandbox } from "./lab.js";

const { id, label, run, image, clear } = sandbox();
let server: TestServer;
beforeAll(async () => void (server = await connect()));
afterAll(async () => {
  await clear();
  await server.close();
});

const stateOf = async (name: string) => (await inspect(`${id}-${name}`)).State;
const service = (name: string, dependsOn = "") =>
  [`project=${id}`, `service=${name}`, `depends_on=${dependsOn}`].flatMap((pair) => [
    "-l",
    `com.docker.compose.${pair}`,
  ]);

it("stops, starts and restarts a project in the order of its dependencies", async () => {
  const check = ["--health-cmd", "true", "--health-interval", "1s"];
  await run("app", ...service("app", "db:service_healthy:false"), ...check, IMAGE, ...OBEDIENT);
  await run("db", ...service("db"), ...check, IMAGE, ...OBEDIENT);

  await server.ask("docker_stop", { name: id });
  expect((await stateOf("app")).Running).toBe(true);
  const stopped = await server.change("docker_stop", { name: id });
  expect(stopped.result).toBe(`${id}-app stopped; ${id}-db stopped.\nUndo: docker_start name=project:${id}`);
  expect((await stateOf("app")).FinishedAt < (await stateOf("db")).FinishedAt).toBe(true);

  const started = await server.change("docker_start", { name: `project:${id}` });
  expect(started.result).toMatch(/-db is healthy after \d+s; .*-app is healthy/);
  const before = await stateOf("db");
  await server.change("docker_restart", { name: id });
  const [app, db] = [await stateOf("app"), await stateOf("db")];
  expect(before.StartedAt < db.StartedAt && db.StartedAt < app.StartedAt).toBe(true);
});

it("restarts the containers in a restarted container's network", async () => {
  await run("vpn", IMAGE, ...OBEDIENT);
  await run("torrent", "--network", `container:${id}-vpn`, IMAGE, ...OBEDIENT);
  await server.change("docker_restart", { name: `${id}-vpn` });
  expect(await docker("exec", `${id}-torrent`, "ip", "link")).toContain("eth0");
});

it("unpauses, and says why a start failed", async () => {
  const port = await freePort();
  await run("holder", "-p", `${port}:80`, IMAGE);
  await docker("pause", `${id}-holder`);
  await server.change("docker_start", { name: `${id}-holder` });
  expect((await stateOf("holder")).Status).toBe("running");
  await docker("create", "--name", `${id}-late`, "--label", label, "-p", `${port}:80`, IMAGE);
  await expect(server.change("docker_start", { name: `${id}-late` })).rejects.toThrow(
    `port ${port} is taken by ${id}-holder`,
  );
  await docker(
    "create",
    "--name",
    `${id}-dies`,
    "--label",
    label,
    IMAGE,
    "sh",
    "-c",
    "echo cannot read key file; exit 4",
  );
  await expect(server.change("docker_start", { name: `${id}-dies` })).rejects.toThrow(
    /started, but: exit 4 .*cannot read key file/,
  );
  await docker("rm", `${id}-late`, `${id}-dies`);
});

it("refuses a plan whose container was recreated, and one for the container that the server runs in", async () => {
  await run("swapped", IMAGE);
  const preview = await server.ask("docker_remove", { name: `${id}-swapped` });
  await docker("rm", "-f", `${id}-swapped`);
  const own = await run("swapped", IMAGE);
  expect(await server.fail("docker_confirm", planIn(preview))).toMatch(/changed/);
  const inside = await connect({ HOSTNAME: own.slice(0, 12) });
  expect(await inside.fail("docker_stop", { name: `${id}-swapped` })).toContain("this server runs in");
  await inside.close();
  expect((await stateOf("swapped")).Running).toBe(true);
});

it("treats stopping a --rm container as irreversible, and will not update one", async () => {
  await run("fleeting", "--rm", IMAGE, ...OBEDIENT);
  expect(await server.fail("docker_update", { name: `${id}-fleeting` })).toContain("--rm");
  const { preview, result } = await server.change("docker_stop", { name: `${id}-fleeting` });
  expect(preview).toContain("risk: irreversible");
  expect(result).toContain("This cannot be undone.");
});

it("removes a container and leaves its volume, then the volume, image and network", async () => {
  const name = `${id}-gone`;
  await image(`${name}:1`);
  await docker("volume", "create", "--label", label, name);
  await docker("network", "create", "--label", label, name);
  await run("gone", "-v", `${name}:/data`, "--network", name, `${name}:1`, ...OBEDIENT);
  expect(await server.fail("docker_remove", { name, kind: "volume" })).toContain(`is used by ${name}`);
  await server.change("docker_remove", { name });
  expect((await server.change("docker_remove", { name, kind: "volume" })).preview).toContain("risk: irreversible");
  await server.change("docker_remove", { name, kind: "network" });
  await server.change("docker_remove", { name: `${name}:1`, kind: "image" });
  await expect(docker("inspect", name)).rejects.toThrow(/no such object/i);
  await expect(docker("inspect", `${name}:1`)).rejects.toThrow(/no such object/i);
});

it("prunes exactly what its preview lists", async () => {
  const create = (kind: string, ...name: string[]) => docker(kind, "create", "--label", label, ...name);
  const untagged = await image(`${id}-image:1`, "ENV BUILD=1");
  await image(`${id}-image:1`, "ENV BUILD=2");
  const [anonymous] = await Promise.all([
    create("volume"),
    create("volume", `${id}-named`),
    create("network", `${id}-net`),
  ]);
  await run("finished", "-v", `${id}-named:/data`, "--network", `${id}-net`, `${id}-image:1`, "true");
  await docker("wait", `${id}-finished`);
  const prune = (kind: string, all = false) => server.change("docker_prune", { kind, all, label });

  // A stopped container still needs its network, image and volume.
  expect(await server.ask("docker_prune", { kind: "networks", label })).toMatch(/^Nothing to do/);
  const images = await prune("images", true);
  expect(images.preview).toContain(untagged.slice(7, 19));
  expect(images.result).toMatch(/^Removed image/);
  const volumes = await prune("volumes");
  expect(volumes.preview).toContain("risk: irreversible");
  expect(volumes.result).toContain(`Removed volume ${anonymous.slice(0, 12)}`);

  await prune("containers");
  expect(await server.ask("docker_prune", { kind: "volumes", label })).toMatch(/^Nothing to do/);
  await Promise.all([prune("volumes", true), prune("networks"), prune("images", true)]);
  for (const gone of [untagged, anonymous, `${id}-finished`, `${id}-named`, `${id}-net`, `${id}-image:1`]) {
    await expect(docker("inspect", gone)).rejects.toThrow(/no such object/i);
  }
  expect((await stateOf("app")).Running).toBe(true);
});
