import { startTestServer, type TestOptions } from "@homelab/mcp-core/testing";
import { onTestFinished } from "vitest";
import type { Printed } from "../src/demo/answers.js";
import { startDemo } from "../src/demo/index.js";
import { host } from "../src/index.js";

export async function start(options: Partial<TestOptions>) {
  const server = await startTestServer({
    plugins: [host],
    ...options,
    env: { HOMELAB_WRITES: "host", ...options.env },
  });
  onTestFinished(() => server.close());
  return server;
}

/** The demo's nas, with other settings or with other output for some probes. */
export async function startNas(
  printed: Record<string, Printed> = {},
  settings: Record<string, unknown> = {},
  options: Partial<TestOptions> = {},
) {
  const scripts: Record<string, string[]> = {};
  const demo = startDemo((probe, _, script) => {
    (scripts[probe] ??= []).push(script);
    return printed[probe];
  });
  const plugin: typeof host = {
    ...host,
    connect: (values, context) => host.connect(values, { ...context, run: demo.run }),
  };
  const systems = { host: { ...demo.settings, hosts: ["nas"], ...settings } };
  return { ...(await start({ plugins: [plugin], settings: { systems }, ...options })), scripts };
}

/** A line of the filesystems probe, for a filesystem of 100Gi. */
export function mount(
  point: string,
  { used = 10, inodes = 1, source = `/dev/disk${point}`, type = "ext4", options = "rw", kind = "local" } = {},
) {
  return `mount ${source} ${point} ${type} ${options} ${kind} 0 ${1024 ** 3} 100 ${100 - used} ${100 - used} 100 ${100 - inodes}`;
}

export const smartLine = (device: string, report: object) => `disk ${device} ${JSON.stringify(report)}`;
