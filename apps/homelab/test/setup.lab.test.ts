// The built bin's init in a real pseudo-terminal, and its doctor as restricted users of a real cluster.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { homeWith, SETTINGS } from "../../../packages/core/test/command.js";
import { caFile, certificates } from "./faults-certificates.js";

const { PATH, KUBECONFIG, DOCKER_HOST, PROMETHEUS_URL } = process.env;
const [DOWN, ENTER] = ["\x1b[B", "\r"];

const installed = homeWith({ "package.json": '{"type": "module"}' });
cpSync(join(import.meta.dirname, "../dist/bin"), join(installed, "bin"), { recursive: true });
symlinkSync(join(import.meta.dirname, "../node_modules"), join(installed, "node_modules"));
const BIN = join(installed, "bin/homelab-mcp.js");

function startInit(env: NodeJS.ProcessEnv) {
  const command = `stty cols 200 rows 60; exec "${process.execPath}" "${BIN}" init`;
  const child = spawn("script", ["--quiet", "--return", "--command", command, "/dev/null"], {
    env: { ...env, TERM: "xterm" },
  });
  onTestFinished(() => void child.kill());
  const terminal = { screen: "", exit: once(child, "exit"), answer };
  let read = 0;
  child.stdout.setEncoding("utf8").on("data", (text) => (terminal.screen += text));
  async function answer(question: string, ...keys: string[]) {
    await vi.waitFor(() => expect(stripVTControlCharacters(terminal.screen.slice(read))).toContain(question), 60_000);
    read = terminal.screen.length;
    child.stdin.write(keys.join(""));
  }
  return terminal;
}

async function serveProxmox() {
  const sent: unknown[] = [];
  const server = createServer(certificates.selfSigned, ({ url, headers: { authorization } }, response) => {
    sent.push(authorization);
    const data = url?.endsWith("version")
      ? { version: "9.1.1" }
      : { "/": { "Sys.Audit": 1, "VM.Audit": 1, "Datastore.Audit": 1 } };
    response.writeHead(authorization?.endsWith("canary-right") ? 200 : 401).end(JSON.stringify({ data }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { sent, address: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test("init finds, asks, pins and merges, and the entry then serves without the shell", async () => {
  const { sent, address } = await serveProxmox();
  const HOME = homeWith({ [SETTINGS]: "timeout: 60 # slow disks\n" });
  chmodSync(join(HOME, SETTINGS), 0o644);
  const terminal = startInit({ PATH, HOME, KUBECONFIG, DOCKER_HOST, PROMETHEUS_URL });
  await terminal.answer("Found these", ENTER);
  await terminal.answer("Which systems", DOWN, DOWN, " ", ENTER);
  await terminal.answer("Proxmox url", address, ENTER);
  await terminal.answer("Proxmox token", "mcp@pve!a=canary-wrong", ENTER);
  await terminal.answer("Pin it?");
  expect(terminal.screen).toContain(certificates.selfSigned.fingerprint);
  expect(sent).toEqual([]);
  await terminal.answer("", "y");
  await terminal.answer("It does not work yet", ENTER);
  await terminal.answer("Proxmox url", ENTER);
  await terminal.answer("Keep the token", "n");
  await terminal.answer("Proxmox token", "mcp@pve!a=canary-right", ENTER);
  await terminal.answer("Which clients", DOWN, DOWN, " ", ENTER);
  await terminal.answer("Add homelab to", "y");
  expect(await terminal.exit).toEqual([0, null]);

  expect(terminal.screen).not.toContain("canary");
  expect(statSync(join(HOME, SETTINGS)).mode & 0o777).toBe(0o600);
  expect(readFileSync(join(HOME, SETTINGS), "utf8")).toMatch(
    /^# yaml-language-server.*\ntimeout: 60 # slow disks\n[^]*canary-right/,
  );
  const { command, args, env } = JSON.parse(readFileSync(join(HOME, ".cursor/mcp.json"), "utf8")).mcpServers.homelab;
  expect(env).toMatchObject({ KUBECONFIG, DOCKER_HOST });
  const client = new Client({ name: "test", version: "0" });
  await client.connect(new StdioClientTransport({ command, args, env: { ...env, HOME }, cwd: "/" }));
  onTestFinished(() => client.close());
  const overview = JSON.stringify(await client.callTool({ name: "lab_overview" }));
  expect(overview).toMatch(/k8s \(context lab\): nodes.*docker: containers.*prometheus: scrape/);
});

test("a certificate that the person does not pin gets nothing, and Ctrl-C saves nothing of it", async () => {
  const { sent, address } = await serveProxmox();
  const HOME = homeWith();
  const terminal = startInit({ PATH, HOME, KUBECONFIG, DOCKER_HOST });
  await terminal.answer("Found these", DOWN, " ", ENTER);
  await terminal.answer("Which systems", DOWN, DOWN, " ", ENTER);
  await terminal.answer("Proxmox url", address, ENTER);
  await terminal.answer("Proxmox token", "mcp@pve!a=canary-right", ENTER);
  await terminal.answer("Pin it?", ENTER);
  await terminal.answer("It does not work yet", "\x03");
  expect([await terminal.exit, sent]).toEqual([[2, null], []]);
  expect(readFileSync(join(HOME, SETTINGS), "utf8")).toMatch(/\nsystems:\n {2}docker: off\n$/);
});

test("doctor's own commands make a Kubernetes account that passes it, step by step", () => {
  const HOME = homeWith();
  const name = `doctor-${process.pid}`;
  const env = { PATH, HOME, KUBECONFIG, DOCKER_HOST };
  const shell = (input: string) => execFileSync("bash", ["-e"], { env, input, encoding: "utf8" });
  const doctor = (more: object, ...args: string[]) =>
    spawnSync(process.execPath, [BIN, "doctor", "k8s", ...args], { env: { ...env, ...more }, encoding: "utf8" });
  onTestFinished(() => {
    shell(`kubectl delete --ignore-not-found clusterrole,clusterrolebinding ${name}-read ${name}-change`);
    shell(`kubectl delete --ignore-not-found --wait=false namespace ${name}`);
  });
  const commands = /^# A least-privilege[^]*(?=\n\n1 system)/m.exec(doctor({}, "--all").stdout)![0];
  const [reading = "", changing = ""] = commands.replaceAll("homelab-mcp", name).split(/(?=# Only for changes)/);
  const own = { KUBECONFIG: join(HOME, ".kube", `${name}.yaml`) };
  const writing = { ...own, HOMELAB_WRITES: "k8s" };

  shell(reading);
  expect(statSync(own.KUBECONFIG).mode & 0o777).toBe(0o600);
  expect(shell(`kubectl --kubeconfig ${own.KUBECONFIG} config get-users`)).toBe("NAME\nmcp\n");
  expect(doctor(own)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`as system:serviceaccount:${name}:mcp`),
  });
  expect(doctor(writing)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/FAIL +privileges +lacks patch nodes; needed for k8s_cordon[^]*kubectl apply/),
  });
  shell(changing);
  expect(doctor(writing).status).toBe(0);

  shell(`kubectl delete clusterrolebinding ${name}-read ${name}-change`);
  expect(doctor(own)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/FAIL +privileges +lacks list pods, list nodes/),
  });
  shell(`kubectl create rolebinding own --namespace ${name} --clusterrole ${name}-read --serviceaccount ${name}:mcp`);
  shell(`kubectl --kubeconfig ${own.KUBECONFIG} config set-context --current --namespace ${name}`);
  expect(doctor(own)).toMatchObject({ status: 0, stdout: expect.stringContaining(`namespaces other than ${name}`) });

  shell(`kubectl --kubeconfig ${own.KUBECONFIG} config set-credentials mcp --token canary-revoked`);
  const refused = doctor(own);
  expect(refused).toMatchObject({ status: 1, stdout: expect.stringMatching(/FAIL +credentials/) });
  expect(refused.stdout).not.toContain("canary");

  shell(`kubectl --kubeconfig ${own.KUBECONFIG} config set-cluster lab --certificate-authority ${caFile}`);
  expect(doctor(own).stdout.match(/FAIL.*/g)).toEqual([
    expect.stringMatching(/TLS.*the CA that its own configuration names/),
  ]);
});
