// Starts every system's upstream at one scale. They run in the benchmark's process or beside it, never in the server's.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serveStandIn } from "../../packages/core/src/demo/serve.ts";
import { freePort } from "../../packages/core/src/testing/ports.ts";
import * as apis from "./apis.mjs";
import { docker } from "./docker.mjs";
import * as home from "./home.mjs";
import * as monitoring from "./monitoring.mjs";
import * as programs from "./programs.mjs";

/** Added to every request, as a network would. */
const ROUND_TRIP = 5;

/**
 * By plugin id. `usual` is a size and its unit, and `start` gives the settings for a size. The answer of `proof` must
 * hold that size, or `shown(size)`. Every read tool is called: with its entry in `calls`, or with what it requires of
 * `args`. `plans` are previews of changes.
 */
export const SYSTEMS = Object.fromEntries(
  Object.entries({ docker, ...apis, ...home, ...programs, ...monitoring }).map(([name, system]) => [
    name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`),
    system,
  ]),
);

/** Posts its arguments and input, and prints the answer. It starts several times sooner than curl. */
const scriptFor = (port) => String.raw`#!/bin/bash --norc
IFS= read -rd '' input
printf -v body '%s\x1f' "$@"
body+=$input
exec 3<>/dev/tcp/127.0.0.1/${port}
printf 'POST / HTTP/1.0\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s' ${"${#body}"} "$body" >&3
exec /bin/sed '1,/^\r$/d' <&3
`;

/** What a system's `start` is lent. Requests and runs of programs are counted in `traffic`. */
export function equipment(folder, traffic, closing) {
  const listen = (app) => serveStandIn(app, closing);
  const counted = (app) =>
    listen({
      upgrade: app.upgrade,
      async fetch(request) {
        traffic.requests++;
        traffic.atOnce = Math.max(traffic.atOnce, ++traffic.open);
        await sleep(ROUND_TRIP);
        return Promise.resolve(app.fetch(request)).finally(() => traffic.open--);
      },
    });

  /** A stand-in's data never changes, so it builds each answer once, and takes little time from the server. */
  function serve(app) {
    const kept = new Map();
    const build = async (request) => {
      const answer = await app.fetch(request);
      return [Buffer.from(await answer.arrayBuffer()), { status: answer.status, headers: answer.headers }];
    };
    const fetch = async (request) => {
      if (request.method !== "GET") return app.fetch(request);
      if (!kept.has(request.url)) kept.set(request.url, build(request));
      return new Response(...(await kept.get(request.url)));
    };
    return counted({ upgrade: app.upgrade, fetch });
  }

  async function program(name, run) {
    const url = await counted({
      async fetch(request) {
        const args = (await request.text()).split("\x1f");
        const input = args.pop();
        const printed = [];
        const { stdout } = await run(name, args, { input, onLines: (lines) => printed.push(...lines) });
        return new Response([stdout, ...printed].filter(Boolean).join("\n"));
      },
    });
    mkdirSync(join(folder, "bin"), { recursive: true });
    writeFileSync(join(folder, "bin", name), scriptFor(new URL(url).port), { mode: 0o755 });
  }

  async function daemon(command, [path, isReady], args) {
    const address = `127.0.0.1:${await freePort()}`;
    const options = { cwd: folder, stdio: "ignore", signal: closing, killSignal: "SIGKILL" };
    const child = spawn(command, [...args, `--web.listen-address=${address}`], options).on("error", () => {});
    await once(child, "spawn");
    const direct = `http://${address}`;
    const read = async () => (await fetch(direct + path)).text();
    for (const limit = Date.now() + 60_000; !isReady.test(await read().catch(() => "")); await sleep(200)) {
      if (Date.now() > limit || child.exitCode !== null) throw new Error(`${command} did not get ready`);
    }
    const relay = async ({ url }) => {
      const { pathname, search } = new URL(url);
      const answer = await fetch(direct + pathname + search);
      return new Response(await answer.text(), { status: answer.status });
    };
    return { direct, url: await counted({ fetch: relay }) };
  }

  return { folder, listen, serve, program, daemon };
}
