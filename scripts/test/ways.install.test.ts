// Installs this work tree in each way that docs/install.md gives, outside the checkout.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import type { Client } from "@modelcontextprotocol/client";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { PiholeStandIn } from "../../examples/pihole/src/stand-in.js";
import { serveStandIn } from "../../packages/core/src/testing/index.js";
import { manifestIn, packageDirs, ROOT } from "../workspace.js";
import { Machine, newFolder } from "./machine.js";
import { startRegistry } from "./registry.js";

const { version, bin: bins } = manifestIn(ROOT);
const manifests = packageDirs().map(manifestIn);
const THIS_NODE = dirname(process.execPath);
const NODES = [
  { name: process.version.split(".")[0]!, dir: THIS_NODE },
  { name: "v24", dir: join(process.env.LAB_HOME ?? "", "node24/bin") },
];

const packed = newFolder();
const clone = newFolder();
const repository = newFolder();
const clients: Client[] = [];
let registry: Awaited<ReturnType<typeof startRegistry>>;

// The root's tarball and the aggregator's have the same file name.
const tarballOf = (name: string) =>
  join(name.startsWith("@") ? packed : clone, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);
const bytesOf = (name: string) => new Uint8Array(readFileSync(tarballOf(name)));

async function publishPackages(maintainer: Machine) {
  await maintainer.run(["npm", "run", "pack:all", packed], ROOT);
  for (const { name } of manifests) await maintainer.run(["npm", "publish", tarballOf(name), ...registry.publishFlags]);
}

async function commitAndPackRoot(maintainer: Machine) {
  const git = ["git", `--git-dir=${repository}`, "-c", "user.name=test", "-c", "user.email=test@example.com"];
  await maintainer.run([...git, "init", "--bare"]);
  await maintainer.run([...git, `--work-tree=${ROOT}`, "add", "--all"], ROOT);
  await maintainer.run([...git, `--work-tree=${ROOT}`, "commit", "--no-gpg-sign", "--no-verify", "--message=Snapshot"]);
  await maintainer.run(["git", "clone", repository, clone]);
  await maintainer.run(["npm", "pack"], clone);
}

beforeAll(async () => {
  registry = await startRegistry();
  await Promise.all([publishPackages(new Machine(THIS_NODE)), commitAndPackRoot(new Machine(THIS_NODE))]);
});
afterAll(async () => {
  await Promise.all(clients.map((client) => client.close()));
  registry?.close();
});

async function connect(machine: Machine, command: string[], env?: Record<string, string>) {
  const client = await machine.connect(command, env);
  clients.push(client);
  return async (name: string, args = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    const text = content.map((part) => (part.type === "text" ? part.text : `[${part.type}]`)).join("\n");
    if (isError) throw new Error(text);
    return text;
  };
}

/** Beyond starting, it uses each part that is loaded late, so that a file left out of a package shows. */
async function expectAggregator(machine: Machine, command: string[]) {
  expect(await machine.run([...command, "status", "--demo"])).toMatch(/^\(demo data\) \d+ problems/);
  const ask = await connect(machine, [...command, "--demo"]);
  const call = (name: string, args = {}) => ask("lab_call", { name, args: JSON.stringify(args) });
  expect(await call("proxmox_storage")).toContain("scratch");
  expect(await call("prometheus_query", { query: "up", chart: true })).toContain("[image]");
  expect(await call("runbooks_list")).toContain("node_maintenance");
  expect(await call("gateway_tools")).toContain("wiki");
}

async function expectKubernetes(machine: Machine, command: string[]) {
  expect(await machine.run([...command, "status", "--demo"])).toContain("zigbee2mqtt");
  const ask = await connect(machine, [...command, "--demo"]);
  expect(await ask("k8s_describe", { name: "zigbee2mqtt" })).toContain("koenkk/zigbee2mqtt");
}

describe.concurrent.each(NODES)("on Node $name", ({ name, dir }) => {
  beforeAll(async () => {
    const found = await new Machine(dir).run(["node", "--version"]);
    if (!found.startsWith(`${name}.`)) throw new Error(`${dir} holds no Node ${name}. Run npm run test:install.`);
  });

  test("the published packages run through npx", async () => {
    const machine = new Machine(dir, registry.env);
    await expectKubernetes(machine, ["npx", "--yes", "@homelab/mcp-k8s"]);
    await expectAggregator(machine, ["npx", "--yes", "@homelab/mcp"]);
    expect(await machine.run(["npx", "--yes", "@homelab/mcp", "--version"])).toBe(`${version}\n`);
  });

  test("the root tarball gives every bin", async () => {
    const machine = new Machine(dir);
    await machine.run(["npm", "install", "--global", tarballOf("homelab-mcp")]);
    await expectAggregator(machine, ["homelab-mcp"]);
    await expectKubernetes(machine, ["mcp-k8s"]);
    for (const bin of Object.keys(bins!)) expect(await machine.run([bin, "--version"])).toBe(`${version}\n`);
  });

  test("a git URL runs through npx and installs", async () => {
    const machine = new Machine(dir);
    const url = `git+${pathToFileURL(repository)}`;
    expect(await machine.run(["npx", "--yes", url, "status", "--demo"])).toMatch(/^\(demo data\) \d+ problems/);
    await machine.run(["npm", "install", url]);
    await expectAggregator(machine, [join(machine.home, "node_modules/.bin/homelab-mcp")]);
    await expectKubernetes(machine, [join(machine.home, "node_modules/.bin/mcp-k8s")]);
  });
});

test("the example plugin builds against the packages, passes its tests, and is served in all three ways", async () => {
  const machine = new Machine(THIS_NODE, registry.env);
  cpSync(join(ROOT, "examples/pihole"), machine.home, {
    recursive: true,
    filter: (path) => !/\/(node_modules|dist)$/.test(path),
  });
  await machine.run(["npm", "install", "@homelab/mcp"]);
  await machine.run(["npm", "test"]);

  const upstream = new PiholeStandIn("canary-password");
  upstream.state = { blocking: "disabled", timer: null };
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const env = { PIHOLE_URL: await serveStandIn(upstream, closing.signal), PIHOLE_PASSWORD: "canary-password" };

  const alone = await connect(machine, ["node", "dist/bin.js"], env);
  expect(await alone("pihole_status")).toContain("120 of 900");

  const [, program] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/plugins.md"), "utf8"))!;
  writeFileSync(join(machine.home, "my-lab.js"), program!);
  const beside = await connect(machine, ["node", "my-lab.js"], env);
  expect(await beside("lab_overview")).toContain("Pi-hole: blocking is off");

  const HOMELAB_CONFIG = join(newFolder(), "config.yaml");
  writeFileSync(HOMELAB_CONFIG, `plugins: [${machine.home}]`);
  const loaded = await connect(machine, ["npx", "--no", "homelab-mcp"], { ...env, HOMELAB_CONFIG });
  expect(await loaded("lab_overview")).toContain("Pi-hole: blocking is off");
  expect(await loaded("lab_call", { name: "pihole_status" })).toContain("120 of 900");
});

describe.each([manifestIn(ROOT), ...manifests])("the packed $name", ({ name, bin }) => {
  test("passes publint", async () => {
    const { messages, pkg } = await publint({ pack: { tarball: bytesOf(name).buffer }, level: "warning" });
    // publint guesses a file's format by patterns, which a minified bundle's texts mislead. Other tests run the bins.
    const isGuess = ({ code, args }) =>
      code === "FILE_INVALID_FORMAT" && /\/bin\/.+-[\w-]{8}\.js$/.test(args.actualFilePath);
    expect(messages.filter((message) => !isGuess(message)).map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  test("carries its licence and README, notices for its bundles, no GPL code and no tests", async () => {
    const machine = new Machine(THIS_NODE);
    await machine.run(["tar", "--extract", "--strip-components=1", "--file", tarballOf(name)]);
    const files = readdirSync(machine.home, { recursive: true, encoding: "utf8" });
    const noticeFiles = files.filter((file) => file.endsWith("THIRD-PARTY-NOTICES.txt"));
    const notices = noticeFiles.map((file) => readFileSync(join(machine.home, file), "utf8")).join("");
    expect(files).toEqual(expect.arrayContaining(["LICENSE", "README.md"]));
    expect(files.filter((file) => file.endsWith(".test.ts"))).toEqual([]);
    expect(notices.includes("Package: @resvg/resvg-wasm")).toBe(Boolean(bin) || name === "@homelab/mcp-core");
    expect(notices.match(/^Licence: .*(GPL|undefined).*/gm)).toBeNull();
  });
});

test.each(manifests)("the packed $name has the right types for ES modules", async ({ name }) => {
  const result = await checkPackage(createPackageFromTarballData(bytesOf(name)));
  if (!result.types) throw new Error("It has no types");
  const isCommonJs = (problem: object) => ["node10", "node16-cjs"].includes(Reflect.get(problem, "resolutionKind"));
  expect(result.problems.filter((problem) => !isCommonJs(problem))).toEqual([]);
});
