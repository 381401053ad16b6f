import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, planIn } from "@homelab/mcp-core/testing";
import { expect, test, vi } from "vitest";
import * as lab from "./service.js";

const { CLIENTS, connect, createContainer, PATIENTLY, startService } = lab;

async function behindTraefik(): Promise<string> {
  const port = await freePort();
  const publicUrl = `http://localhost:${port}`;
  const { url } = await startService({ HOMELAB_WRITES: "docker", HOMELAB_PUBLIC_URL: publicUrl });
  const routes = join(lab.scratch(), "routes.yml");
  const http = {
    routers: { mcp: { rule: "Host(`localhost`)", service: "mcp" } },
    services: { mcp: { loadBalancer: { servers: [{ url }] } } },
  };
  writeFileSync(routes, JSON.stringify({ http }));
  lab.startProgram("traefik", [
    "--global.checkNewVersion=false",
    "--global.sendAnonymousUsage=false",
    `--entryPoints.web.address=127.0.0.1:${port}`,
    `--providers.file.filename=${routes}`,
  ]);
  await lab.untilOk(`${publicUrl}/healthz`);
  return publicUrl;
}

async function approveOnPage(url: string, plan: string): Promise<void> {
  const send = (path: string, fields: Record<string, string>, cookie = "") =>
    fetch(url + path, {
      method: "POST",
      body: new URLSearchParams(fields),
      headers: { cookie, origin: url },
      redirect: "manual",
    });
  const cookie = (await send("/login", { password: lab.PASSWORD })).headers.get("set-cookie")!.split(";")[0]!;
  const page = await (await fetch(`${url}/approvals`, { headers: { cookie } })).text();
  const secret = /name="secret" value="(.*?)"/.exec(page)![1]!;
  expect((await send("/approvals", { plan, secret, decision: "approve" }, cookie)).status).toBe(200);
}

test.each(CLIENTS)("through Traefik, the %s client reads, and changes by prompt and on the page", async (kind) => {
  const url = await behindTraefik();
  const { name, start, startedAt } = await createContainer(["--init"]);
  await start();
  const starts = [await startedAt()];

  const asking = await connect(kind, url);
  expect(await asking.call("lab_overview")).toMatch(/monitoring\/loki.*OOM/);
  const first = planIn(await asking.call("docker_restart", { name }));
  expect(await asking.call("lab_confirm", first)).toContain(name);
  expect(asking.prompts).toEqual([expect.stringContaining(first.summary)]);
  starts.push(await startedAt());

  const quiet = await connect(kind, url, { canAsk: false });
  const second = planIn(await quiet.call("docker_restart", { name }));
  expect(await quiet.call("lab_confirm", second)).toContain(`approve it at ${url}/approvals`);
  await approveOnPage(url, second.plan);
  expect(await startedAt()).toBe(starts[1]);
  await quiet.call("lab_confirm", second);
  expect(new Set([...starts, await startedAt()]).size).toBe(3);
});

test.each(CLIENTS)("SIGTERM lets a running change finish, and the %s client hears of it", async (kind) => {
  const { url, home, child, exited } = await startService({ HOMELAB_WRITES: "docker" });
  // Its process ignores the signal, so a restart takes the whole of this time.
  const { name, start, startedAt } = await createContainer(["--stop-timeout=4"]);
  await start();
  const before = await startedAt();
  const { call } = await connect(kind, url);
  const confirming = call("lab_confirm", planIn(await call("docker_restart", { name })));
  const trail = () => readFileSync(join(home, "audit.jsonl"), "utf8");
  await vi.waitFor(() => expect(trail()).toContain('"outcome":"started"'), PATIENTLY);
  child.kill("SIGTERM");
  expect(trail()).not.toContain('"outcome":"applied"');

  expect(await confirming).toContain(name);
  expect(await exited).toEqual([0, null]);
  expect(trail()).toContain('"outcome":"applied"');
  expect(await startedAt()).not.toBe(before);
});

test("the token command adds, rotates and removes a token of a running server", async () => {
  const { url, command } = await startService({ HOMELAB_WRITES: "all" });
  const statusWith = async (token: string) =>
    (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).status;
  const token = await command("token", "add", "phone", "systems=docker");
  expect(await command("token", "list")).toContain("phone: reads docker; changes nothing");
  const { call } = await connect("1.x", url, { token });
  const overview = await call("lab_overview");
  expect(overview).toContain("vaultwarden");
  expect(overview).not.toContain("monitoring/");
  expect(await call("docker_restart", { name: "pihole" })).toContain("your token may not use docker_restart");

  const rotated = await command("token", "rotate", "phone");
  expect([await statusWith(token), await statusWith(rotated)]).toEqual([401, 200]);
  await command("token", "remove", "phone");
  expect(await statusWith(rotated)).toBe(401);
});

test(
  "50 clients making 10,000 calls get no error and no crossed reply, and memory stays level",
  { timeout: 600_000 },
  async () => {
    const collectOnSignal =
      "process.on('SIGUSR2',()=>{gc();gc();console.error('heap',process.memoryUsage().heapUsed)})";
    const { url, child, output } = await startService({
      PROMETHEUS_URL: process.env.PROMETHEUS_URL!,
      NODE_OPTIONS: `--expose-gc --import=data:text/javascript,${encodeURIComponent(collectOnSignal)}`,
    });
    const heaps = () => [...output().matchAll(/^heap (\d+)/gm)].map(([, size]) => Number(size) / 2 ** 20);
    const clients = await Promise.all(Array.from({ length: 50 }, (_, n) => connect(CLIENTS[n % 2]!, url)));
    const wrong: string[] = [];
    let calls = 0;
    for (let round = 1; round <= 5; round++) {
      await Promise.all(
        clients.map(async ({ call }) => {
          for (let n = 0; n < 40; n++) {
            const query = String(++calls);
            const answer = await call("prometheus_query", { query });
            if (answer !== `Value: ${query}`) wrong.push(`${query}: ${answer}`);
          }
        }),
      );
      child.kill("SIGUSR2");
      await vi.waitFor(() => expect(heaps()).toHaveLength(round), PATIENTLY);
    }
    process.stdout.write(`MiB of heap after each 2,000 calls: ${heaps().map((size) => size.toFixed(1))}\n`);
    expect([calls, wrong]).toEqual([10_000, []]);
    // The heap jumps by a MiB or two as code is compiled or dropped. A leak of 300 bytes a call would grow every round.
    const growths = heaps()
      .slice(1)
      .map((size, round) => size - heaps()[round]!);
    expect(growths.filter((growth) => growth > 0.5).length).toBeLessThan(3);
  },
);
