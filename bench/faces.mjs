// The four ways to call a tool. Each gives `work` a `call` that returns the answer's text, and throws on a failure.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { plugins } from "../apps/homelab/dist/index.js";
import { createHomelab } from "../packages/core/dist/index.js";
import { aggregator, labEnv } from "./servers.mjs";
import { HELLO, withSession } from "./session.mjs";

const [NODE, BIN] = aggregator.command;
const TOKEN = "bench-token-for-the-lab-loopback-only";

/** The aggregator with every tool listed and allowed, and a state folder of its own. */
export function serverOn({ demo }) {
  const env = {
    ...labEnv,
    HOMELAB_STATE_DIR: mkdtempSync(join(labEnv.HOME, "state-")),
    HOMELAB_TOOLS: "all",
    HOMELAB_WRITES: ["all", ...plugins.flatMap(({ tools }) => tools.map(({ name }) => name))].join(),
    HOMELAB_APPROVAL: "chat",
    HOMELAB_TOKEN: TOKEN,
    HOMELAB_RATE_LIMIT: "1000000",
  };
  return { demo, flags: demo ? ["--demo"] : [], env };
}

export const FACES = {
  async library({ demo, env }, work) {
    const homelab = await createHomelab({ plugins, env, demo });
    const call = async (name, args) => textOf(await homelab.call(name, args));
    return work({ call, homelab }).finally(() => homelab.close());
  },

  stdio: ({ flags, env }, work) => withSession({ name: "stdio", command: [NODE, BIN, ...flags], env }, work),

  async HTTP({ flags, env, bearer = TOKEN }, work) {
    const child = spawn(NODE, [BIN, ...flags, "--http", "0"], { env, stdio: ["ignore", "ignore", "pipe"] });
    try {
      const post = posterTo(await addressIn(child.stderr), bearer);
      await post({ id: 0, method: "initialize", params: HELLO });
      await post({ method: "notifications/initialized" });
      let id = 0;
      const call = async (name, args) => {
        const { content, isError } = await post({ id: ++id, method: "tools/call", params: { name, arguments: args } });
        return textOf({ text: content[0].text, isError });
      };
      return await work({ call });
    } finally {
      child.kill("SIGKILL");
    }
  },

  CLI({ flags, env }, work) {
    const asWord = ([key, value]) => `${key}=${typeof value === "string" ? value : JSON.stringify(value)}`;
    const call = async (name, args) => {
      const words = [BIN, "call", name, ...Object.entries(args).map(asWord), ...flags];
      return (await promisify(execFile)(NODE, words, { env })).stdout;
    };
    return work({ call, startsAnew: true });
  },
};

function textOf(reply) {
  if (reply.isError) throw new Error(reply.text);
  return reply.text;
}

async function addressIn(stderr) {
  for await (const line of createInterface({ input: stderr })) {
    const [url] = /http:\S+\/mcp/.exec(line) ?? [];
    if (url) return url;
  }
  throw new Error("The HTTP server ended before it listened.");
}

function posterTo(url, bearer) {
  const headers = {
    authorization: `Bearer ${bearer}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
  return async (message) => {
    const sent = request(url, { method: "POST", headers });
    const [response] = await once(sent.end(JSON.stringify({ jsonrpc: "2.0", ...message })), "response");
    const body = await text(response);
    if (response.headers["mcp-session-id"]) headers["mcp-session-id"] = response.headers["mcp-session-id"];
    const { result, error } = JSON.parse(/^(?:data: )?(\{.*)$/m.exec(body)?.[1] ?? "{}");
    if (error || response.statusCode >= 300) throw new Error(`HTTP ${response.statusCode}: ${body}`);
    return result;
  };
}
