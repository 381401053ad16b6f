import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  createHomelab,
  definePlugin,
  httpSettings,
  LabError,
  number,
  progress,
  serveOverHttp,
  toolsFor,
} from "@homelab/mcp-core";
import { expect, onTestFinished, test } from "vitest";
import { run, scratch, startService, TOKEN } from "./service.js";

/** These ask nothing in particular of a server, so they run against the built bin. */
const FOR_ANY_SERVER = [
  "server-initialize",
  "server-session-lifecycle",
  "server-stateless",
  "ping",
  "tools-list",
  "resources-list",
  "prompts-list",
  "server-sse-multiple-streams",
  "sep-2164-resource-not-found",
  "dns-rebinding-protection",
  "caching",
  "http-header-validation",
  "input-required-result-unsupported-methods",
];

/** These call tools, resources and prompts of fixed names, which a plugin below supplies to the same core. */
const WITH_FIXTURES = [
  "tools-call-simple-text",
  "tools-call-error",
  "tools-call-with-progress",
  "resources-read-text",
  "prompts-get-simple",
  "prompts-get-with-args",
  "tools-call-image",
];

const NOT_APPLICABLE: [scenarios: RegExp, why: string][] = [
  [/^(?:logging-set-level|tools-call-with-logging)$/, "logging is an optional capability that we do not declare"],
  [/^completion-complete$/, "nor completions"],
  [/^resources-(?:un)?subscribe$/, "nor subscriptions"],
  [/^(?:tasks|sep-2640-skills)-/, "nor these extensions"],
  [/^tools-call-sampling$/, "we never ask the client's model"],
  [/^tools-call-(?:audio|embedded-resource|mixed-content)$/, "an answer is text, with at most a chart"],
  [
    /^(?:resources-(?:read-binary|templates-read)|prompts-get-(?:embedded-resource|with-image))$/,
    "resources and prompts are plain text at fixed addresses",
  ],
  [
    /^json-schema-2020-12$/,
    "it wants a tool with $ref and nesting; our schemas are flat so that every client takes them",
  ],
  [/^http-custom-header-server-validation$/, "no tool maps an argument to a header"],
  [/^server-sse-polling$/, "it wants a tool that closes its own stream; our streams are not resumable"],
  [
    /elicitation|^input-required-result-/,
    "they want tools that ask set questions; only our confirm tool asks, and serving.lab.test.ts covers it",
  ],
];

/** Checks in server-stateless that need a tool which requires sampling. */
const NEED_SAMPLING = ["sep-2575-server-rejects-undeclared-capability", "sep-2575-missing-capability-http-400"];

/** The suite cannot send a token, so this adds it, and changes nothing else. */
async function withToken(url: string): Promise<string> {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${TOKEN}` };
    const onward = request(`${url}/mcp`, { method: incoming.method, headers }, (response) => {
      outgoing.writeHead(response.statusCode!, response.headers).flushHeaders();
      response.pipe(outgoing);
    });
    incoming.pipe(onward).on("error", () => outgoing.destroy());
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/mcp`;
}

async function faultsOf(url: string, scenarios: string[]): Promise<string[]> {
  const [endpoint, folder] = [await withToken(url), scratch()];
  // A run that fails leaves its reasons in the folder.
  await run("conformance", ["server", "--url", endpoint, "--suite", "all", "--output-dir", folder]).catch(() => {});
  return scenarios.flatMap((scenario) => {
    const results = readdirSync(folder).find((name) => new RegExp(`^server-${scenario}-\\d`).test(name));
    const checks: any[] = JSON.parse(readFileSync(join(folder, results!, "checks.json"), "utf8"));
    if (!checks.some(({ status }) => status === "SUCCESS")) return `${scenario}: no check passed`;
    return checks
      .filter(({ id, status }) => /FAILURE|WARNING/.test(status) && !NEED_SAMPLING.includes(id))
      .map(({ id, errorMessage }) => `${scenario}, ${id}: ${errorMessage}`);
  });
}

test("every scenario of the suite is run, or has a reason not to be", async () => {
  const listed = [...(await run("conformance", ["list", "--server"])).matchAll(/^ +- (\S+)/gm)].map(
    ([, name]) => name!,
  );
  const tested = [...FOR_ANY_SERVER, ...WITH_FIXTURES];
  expect(listed).toEqual(expect.arrayContaining(tested));
  expect(
    listed.filter((name) => !tested.includes(name) && !NOT_APPLICABLE.some(([pattern]) => pattern.test(name))),
  ).toEqual([]);
});

test("the bin conforms", async () => {
  expect(await faultsOf((await startService({ HOMELAB_WRITES: "all" }, ["--demo"])).url, FOR_ANY_SERVER)).toEqual([]);
});

test("a plugin's tools, resources and prompts conform", async () => {
  const tool = (name: string, answer: () => any) =>
    toolsFor().readTool({ name: `test_${name}`, description: "A fixture.", input: {}, run: async () => answer() });
  const about = { title: "Fixture", description: "A fixture." };
  const fixtures = definePlugin({
    id: "test",
    title: "Fixtures",
    settings: httpSettings.pick({}),
    detect: () => ({}),
    connect: () => ({}),
    tools: [
      tool("simple_text", () => ({ summary: "Some text." })),
      tool("error_handling", () => Promise.reject(new LabError("upstream", "It failed"))),
      tool("image_content", () => ({
        summary: "A chart.",
        plots: [{ format: number, series: [{ label: "", points: [[0, 1]] }] }],
      })),
      tool("tool_with_progress", async () => {
        for (const step of ["one", "two", "three"]) await sleep(50, progress(step));
        return { summary: "Done." };
      }),
    ],
    resources: () => [{ ...about, uri: "test://static-text", name: "text", read: async () => ({ summary: "Text." }) }],
    prompts: [
      { ...about, name: "test_simple_prompt", text: () => "A prompt." },
      {
        ...about,
        name: "test_prompt_with_arguments",
        arguments: { arg1: "One", arg2: "Two" },
        text: ({ arg1, arg2 }) => `${arg1} ${arg2}`,
      },
    ],
  });
  const homelab = await createHomelab({ plugins: [fixtures], env: { HOME: scratch(), HOMELAB_TOKEN: TOKEN } });
  const service = await serveOverHttp(homelab, { name: "test", version: "0" }, "0");
  onTestFinished(() => service.close().then(() => homelab.close()));
  expect(await faultsOf(service.url, WITH_FIXTURES)).toEqual([]);
});
