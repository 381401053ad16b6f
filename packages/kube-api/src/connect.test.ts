import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { definePlugin, toolsFor } from "@homelab/mcp-core";
import { serveStandIn, startTestServer } from "@homelab/mcp-core/testing";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { connectKube, detectKubeconfig, type KubeConnection, kubeSettings } from "./index.js";

const plugin = definePlugin({
  id: "kube",
  title: "Kube",
  settings: kubeSettings,
  detect: detectKubeconfig,
  connect: connectKube,
  tools: [
    toolsFor<KubeConnection>().readTool({
      name: "kube_ping",
      description: "Asks the server.",
      input: {},
      run: async (_, { client }) => ({
        summary: `${client.context}/${client.namespace} ${await client.http.json("/ping")}`,
      }),
    }),
  ],
});

let folder: string;
let url: string;
let seen: string[];
let refused: string | undefined;

beforeEach(async () => {
  [folder, seen, refused] = [mkdtempSync(join(tmpdir(), "kube-")), [], undefined];
  const closing = new AbortController();
  const fetch = (request: Request) => {
    const token = request.headers.get("authorization")?.split(" ")[1] ?? "nothing";
    seen.push(token);
    return token === refused
      ? Response.json({ message: "Unauthorized", code: 401 }, { status: 401 })
      : Response.json(`saw ${token}`);
  };
  url = await serveStandIn({ fetch }, closing.signal);
  return () => {
    closing.abort();
    rmSync(folder, { recursive: true });
  };
});

function write(name: string, content: string | object): string {
  const file = join(folder, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
  return file;
}

const config = (name: string, user: object) => ({
  "current-context": name,
  contexts: [{ name, context: { cluster: "default", user: name, namespace: "media" } }],
  clusters: [{ name: "default", cluster: { server: url } }],
  users: [{ name, user }],
});

async function start(env: Record<string, string>) {
  const server = await startTestServer({ plugins: [plugin], env });
  onTestFinished(() => server.close());
  return server;
}

function execPlugin(status: string) {
  const script = `const fs = require("fs"); fs.appendFileSync(process.env.RUNS, "x");
    const token = "canary-exec-" + fs.readFileSync(process.env.RUNS, "utf8").length;
    console.log(JSON.stringify({ ...JSON.parse(process.env.KUBERNETES_EXEC_INFO), status: ${status} }))`;
  const exec = {
    command: process.execPath,
    args: ["-e", script],
    env: [{ name: "RUNS", value: join(folder, "runs") }],
  };
  return { KUBECONFIG: write("config", config("home", { exec })) };
}

test("files merge as in kubectl: a missing one is skipped, and the first to define a name wins", async () => {
  const second = {
    ...config("work", { token: "canary-work" }),
    clusters: [{ name: "default", cluster: { server: `${url}/other` } }],
  };
  const KUBECONFIG = [
    join(folder, "missing"),
    write("a", config("home", { token: "canary-home" })),
    write("b", second),
  ].join(delimiter);
  expect(await (await start({ KUBECONFIG })).ask("kube_ping")).toBe("home/media saw [redacted]");
  expect(await (await start({ KUBECONFIG, KUBE_CONTEXT: "work" })).ask("kube_ping")).toBe("work/media saw [redacted]");
  expect(seen).toEqual(["canary-home", "canary-work"]);
  expect(await (await start({ KUBECONFIG, KUBE_CONTEXT: "wrok" })).fail("kube_ping")).toContain("Did you mean work?");
});

test("a KUBECONFIG of which no file exists does not fall back to the home folder", async () => {
  write(".kube/config", config("home", {}));
  const server = await start({ HOME: folder, KUBECONFIG: join(folder, "missing") });
  expect(await server.fail("kube_ping")).toMatch(/^No kubeconfig exists at .*missing. Correct KUBECONFIG.$/);
  expect(seen).toEqual([]);
  expect(await (await start({ HOME: folder })).ask("kube_ping")).toBe("home/media saw nothing");
});

test("without a kubeconfig the plugin is off", () => {
  expect(detectKubeconfig({ HOME: folder })).toBeUndefined();
});

test.each(["tokenFile", "token-file"])("a %s is relative to its kubeconfig, and may end in a newline", async (key) => {
  write("sub/token", "canary-file\n");
  const server = await start({ KUBECONFIG: write("sub/config", config("home", { [key]: "token" })) });
  expect(await server.ask("kube_ping")).toBe("home/media saw [redacted]");
  expect(seen).toEqual(["canary-file"]);
});

const UNEXPIRED = `e30.${Buffer.from('{"exp":99999999999}').toString("base64url")}.canary`;

test.each([
  ["a name and password", { username: "me", password: "canary-basic" }, btoa("me:canary-basic")],
  ["an auth-provider", { "auth-provider": { name: "oidc", config: { "id-token": UNEXPIRED } } }, UNEXPIRED],
])("a user with %s", async (_, user, sent) => {
  const server = await start({ KUBECONFIG: write("config", config("home", user)) });
  expect(await server.ask("kube_ping")).toBe("home/media saw [redacted]");
  expect(seen).toEqual([sent]);
});

test("a broken kubeconfig is not quoted", async () => {
  const server = await start({ KUBECONFIG: write("config", "users:\n- x: canary-1: [\n") });
  expect(await server.fail("kube_ping")).toMatch(/config: line 2 is not YAML$/);
});

test("an exec plugin runs once for many requests, and again when its token is refused", async () => {
  const server = await start(execPlugin("{ token }"));
  const answers = await Promise.all([1, 2, 3].map(() => server.ask("kube_ping")));
  expect(answers).toEqual(Array(3).fill("home/media saw [redacted]"));
  expect(readFileSync(join(folder, "runs"), "utf8")).toBe("x");
  refused = "canary-exec-1";
  expect(await server.fail("kube_ping")).toContain("401");
  await server.ask("kube_ping");
  expect(seen.at(-1)).toBe("canary-exec-2");
});

test("an exec plugin runs again when its token expires", async () => {
  const server = await start(execPlugin('{ token, expirationTimestamp: "2020-01-01T00:00:00Z" }'));
  await server.ask("kube_ping");
  await server.ask("kube_ping");
  expect(seen).toEqual(["canary-exec-1", "canary-exec-2"]);
});

test("an exec plugin that fails says why", async () => {
  const server = await start(execPlugin('(console.error("error: session expired"), process.exit(1))'));
  expect(await server.fail("kube_ping")).toContain("failed: session expired. Run kubectl once in a terminal");
});
