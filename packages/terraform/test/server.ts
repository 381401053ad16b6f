import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { RunProgram } from "@homelab/mcp-core";
import { startTestServer, type TestOptions } from "@homelab/mcp-core/testing";
import { onTestFinished } from "vitest";
import { startDemo } from "../src/demo/index.js";
import { demoWorld } from "../src/demo/world.js";
import { terraform } from "../src/index.js";

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "terraform-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function start(settings: object, options: Partial<TestOptions> = {}, stateDir = temporaryFolder()) {
  const server = await startTestServer({
    plugins: [terraform],
    settings: { systems: { terraform: settings } },
    ...options,
    env: { HOMELAB_WRITES: "all", HOMELAB_STATE_DIR: stateDir, ...options.env },
  });
  onTestFinished(() => server.close());
  const plans = join(stateDir, "terraform", "plans");
  const planFiles = () => (existsSync(plans) ? readdirSync(plans).map((name) => join(plans, name)) : []);
  return { ...server, planFiles, stateDir };
}

/** The demo's stand-in over a world that the test may alter. `commands` holds what was run. */
export async function startStandIn(world = demoWorld(), settings = {}, others: TestOptions["plugins"] = []) {
  const demo = startDemo(world);
  const commands: string[] = [];
  const run: RunProgram = (command, args, options) => {
    commands.push(args[0]!);
    return demo.run(command, args, options);
  };
  const plugin: typeof terraform = {
    ...terraform,
    connect: (values, context) => terraform.connect(values, { ...context, run }),
  };
  return { ...(await start({ ...demo.settings, ...settings }, { plugins: [plugin, ...others] })), commands };
}
