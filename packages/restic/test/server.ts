import type { RunProgram } from "@homelab/mcp-core";
import { startTestServer, type TestOptions } from "@homelab/mcp-core/testing";
import { onTestFinished } from "vitest";
import { demoRepository, startDemo } from "../src/demo/index.js";
import { restic } from "../src/index.js";

export async function start(settings: object, options: Partial<TestOptions> = {}) {
  const server = await startTestServer({
    plugins: [restic],
    settings: { systems: { restic: settings } },
    ...options,
    env: { HOMELAB_WRITES: "restic", HOMELAB_TIMEOUT: "120", ...options.env },
  });
  onTestFinished(() => server.close());
  return server;
}

/** The demo's stand-in over a repository that the test may alter. `calls` holds every command line. */
export async function startStandIn(repository = demoRepository(), settings = {}, run?: RunProgram) {
  const demo = startDemo(repository);
  const calls: string[][] = [];
  const recording: RunProgram = (command, args, options) => {
    calls.push(args);
    return (run ?? demo.run)(command, args, options);
  };
  const plugin: typeof restic = {
    ...restic,
    connect: (values, context) => restic.connect(values, { ...context, run: recording }),
  };
  return { ...(await start({ ...demo.settings, ...settings }, { plugins: [plugin] })), calls };
}
