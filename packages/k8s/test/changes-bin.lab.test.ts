// The built program as a child process, over stdio.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { planIn } from "@homelab/mcp-core/testing";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { useNamespace } from "./changes/lab.js";
import { textOf } from "./changes/steps.js";

const BIN = fileURLToPath(new URL("../dist/bin/mcp-k8s.js", import.meta.url));
const { at, get, addApp, env: settings } = useNamespace("bin");
const env = { ...settings, PATH: process.env.PATH!, HOME: settings.HOMELAB_STATE_DIR };
const command = (...words: string[]) => spawnSync(process.execPath, [BIN, ...words], { env, encoding: "utf8" });

async function connect(sdk: string, canAsk: boolean) {
  const [identity, capabilities] = [{ name: "test", version: "0" }, canAsk ? { elicitation: {} } : {}];
  const program = { command: process.execPath, args: [BIN], env };
  const prompts: string[] = [];
  const approve = ({ params }: any) => {
    prompts.push(params.message);
    return { action: "accept", content: { approve: true } };
  };
  const isOld = sdk === "1.x";
  const transport = isOld ? new OldTransport(program) : new StdioClientTransport(program);
  const client: any = isOld
    ? new OldClient(identity, { capabilities })
    : new Client(identity, { capabilities, versionNegotiation: { mode: "auto" } });
  if (canAsk) client.setRequestHandler(isOld ? ElicitRequestSchema : "elicitation/create", approve);
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name: string, args: object) => textOf(await client.callTool({ name, arguments: args }));
  return { call, prompts, pid: transport.pid! };
}

async function approveInTerminal(plan: string): Promise<string> {
  const terminal = spawn("script", ["-qec", '"$NODE" "$BIN" approve "$PLAN"', "/dev/null"], {
    env: { ...env, NODE: process.execPath, BIN, PLAN: plan },
  });
  let screen = "";
  terminal.stdout.on("data", (text) => (screen += text));
  await expect.poll(() => screen, { timeout: 60_000 }).toContain("Approve?");
  terminal.stdin.write("yes\n");
  await once(terminal, "close");
  return screen;
}

describe.each(["1.x", "current"])("with the %s client", (sdk) => {
  const nameOf = (word: string) => `${word}-${sdk.replace(".", "")}`;

  test("a person approves in the client's prompt, and the audit command shows it", async () => {
    const name = nameOf("prompt");
    addApp(name, { replicas: 0 });
    const { call, prompts } = await connect(sdk, true);
    const plan = planIn(await call("k8s_patch", { name: at(name), patch: "metadata:\n  labels: {tier: web}" }));
    expect(await call("k8s_confirm", plan)).toContain("Patched Deployment");
    expect(prompts).toEqual([expect.stringContaining("+ metadata.labels.tier: web")]);
    expect(get(`deployment ${name}`).metadata.labels.tier).toBe("web");
    expect(command("audit").stdout).toMatch(new RegExp(`applied.*${name}|${name}.*applied`));
  });

  test("approve needs a terminal, and then the same confirm call goes through", async () => {
    const name = nameOf("terminal");
    addApp(name, { replicas: 0 });
    const { call } = await connect(sdk, false);
    const plan = planIn(await call("k8s_scale", { name: at(name), replicas: 1 }));
    expect(await call("k8s_confirm", plan)).toContain(`approve ${plan.plan}`);
    const piped = spawnSync(process.execPath, [BIN, "approve", plan.plan], { env, input: "yes\n", encoding: "utf8" });
    expect(piped).toMatchObject({ status: 2, stderr: expect.stringContaining("needs a terminal") });
    expect(await call("k8s_confirm", plan)).toContain("a person must approve");
    expect(get(`deployment ${name}`).spec.replicas).toBe(0);

    expect(await approveInTerminal(plan.plan)).toMatch(/spec.replicas: 0 → 1[^]*Approved/);
    expect(await call("k8s_confirm", plan)).toMatch(/1\/1 ready|Still running/);
    expect(get(`deployment ${name}`).spec.replicas).toBe(1);
  });

  test("after kill -9 during an apply, the trail shows the intent and the change is not repeated", async () => {
    const name = nameOf("killed");
    addApp(name, {}, { readinessProbe: { exec: { command: ["false"] } } });
    const restartedAt = () => get(`deployment ${name}`).spec.template.metadata.annotations;
    const { call, pid } = await connect(sdk, true);
    const plan = planIn(await call("k8s_restart", { name: at(name) }));
    const confirming = call("k8s_confirm", plan).catch(String);
    await expect.poll(restartedAt, { timeout: 60_000, interval: 500 }).toBeDefined();
    process.kill(pid, "SIGKILL");
    expect(await confirming).toMatch(/closed/i);

    const trail = readFileSync(join(env.HOMELAB_STATE_DIR, "audit.jsonl"), "utf8").trim().split("\n");
    const last = trail.map((line) => JSON.parse(line)).findLast((record) => record.plan === plan.plan);
    expect(last).toMatchObject({ tool: "k8s_restart", outcome: "started", summary: plan.summary, approval: "prompt" });
    expect(command("audit").stdout).toContain(plan.summary);
    const before = restartedAt();
    expect(await (await connect(sdk, true)).call("k8s_confirm", plan)).toMatch(
      /^Outcome unknown.*will not be repeated/,
    );
    expect(restartedAt()).toEqual(before);
  });
});
