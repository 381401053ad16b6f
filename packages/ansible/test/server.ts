import type { RunProgram } from "@homelab/mcp-core";
import { startTestServer, type TestOptions } from "@homelab/mcp-core/testing";
import { onTestFinished } from "vitest";
import { startDemo } from "../src/demo/index.js";
import { demoProject } from "../src/demo/project.js";
import { ansible } from "../src/index.js";

export async function start(settings: object, options: Partial<TestOptions> = {}) {
  const server = await startTestServer({
    plugins: [ansible],
    settings: { systems: { ansible: settings } },
    ...options,
    env: { HOMELAB_WRITES: "ansible", HOMELAB_TIMEOUT: "120", LC_ALL: "C.UTF-8", ...options.env },
  });
  onTestFinished(() => server.close());
  return server;
}

/** The demo's stand-in over a project that the test may alter. `calls` holds every command line. */
export async function startStandIn(project = demoProject(), settings = {}, others: TestOptions["plugins"] = []) {
  const demo = startDemo(project);
  const calls: string[][] = [];
  const run: RunProgram = (command, args, options) => {
    calls.push([command, ...args]);
    return demo.run(command, args, options);
  };
  const plugin: typeof ansible = {
    ...ansible,
    connect: (values, context) => ansible.connect(values, { ...context, run }),
  };
  return { ...(await start({ ...demo.settings, ...settings }, { plugins: [plugin, ...others] })), calls };
}
