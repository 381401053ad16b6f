// Starts real servers for the lab tests of the packages that share this model.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { freePort } from "@homelab/mcp-core/testing";
import { vi } from "vitest";

export async function freeAddress() {
  return `127.0.0.1:${await freePort()}`;
}

export const eventually = <T>(check: () => Promise<T>) => vi.waitFor(check, { timeout: 90_000, interval: 500 });

export async function startDaemon(program: string, args: string[], readyUrl: string) {
  const child = spawn(program, args, { stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (chunk) => (log = (log + chunk).slice(-2000)));
  const exited = once(child, "exit");
  const stop = async () => void (child.kill("SIGKILL"), await exited);
  await eventually(async () => {
    const response = await fetch(readyUrl).catch(() => undefined);
    if (!response || response.status >= 500) throw new Error(`${program} is not ready: ${log}`);
  }).catch(async (error) => (await stop(), Promise.reject(error)));
  return { stop, reload: () => child.kill("SIGHUP") };
}
