// The least that an MCP client over stdio can be, so that the client's own cost hides no difference.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const LONGEST_SESSION = 5 * 60_000;

export const HELLO = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "0" } };

/** Starts a server, gives `work` a session that has listed its tools, and ends the server. */
export async function withSession({ name, command, env }, work) {
  const child = spawn(command[0], command.slice(1), {
    env,
    stdio: ["pipe", "pipe", "ignore"],
    timeout: LONGEST_SESSION,
  });
  const exited = once(child, "exit");
  const died = exited.then(() => Promise.reject(new Error(`${name} ended early`)));
  died.catch(() => {});
  const waiting = new Map();
  let lastId = 0;
  createInterface({ input: child.stdout }).on("line", (line) => {
    const message = line.startsWith("{") ? JSON.parse(line) : {};
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const request = async (method, params) => {
    const answered = new Promise((resolve) => waiting.set(++lastId, resolve));
    send({ id: lastId, method, params });
    const { result, error } = await Promise.race([answered, died]);
    if (error) throw new Error(`${name}: ${method}: ${error.message}`);
    return result;
  };
  const mebibytes = (field) =>
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1]) / 1024;

  try {
    const { instructions = "" } = await request("initialize", HELLO);
    send({ method: "notifications/initialized" });
    const { tools } = await request("tools/list");
    return await work({
      tools,
      listing: JSON.stringify(tools) + instructions,
      peakMemory: () => mebibytes("VmHWM"),
      memory: () => mebibytes("VmRSS"),
      /** The answer's text. An error throws, so that no failure is timed as an answer. */
      async call(tool, args = {}, { mayFail = false } = {}) {
        const { content, isError } = await request("tools/call", { name: tool, arguments: args });
        const text = content.map((part) => part.text ?? "").join("\n");
        if (isError && !mayFail) throw new Error(`${name}: ${tool}: ${text.slice(0, 300)}`);
        return text;
      },
    });
  } finally {
    child.kill("SIGKILL");
    await exited;
  }
}

export function planIn(preview) {
  const [, plan, summary] = /^plan: (\w+)\nsummary: (.*)$/m.exec(preview) ?? [];
  if (!plan) throw new Error(`No plan: ${preview}`);
  return { plan, summary };
}

/** Our servers keep their compiled code a second after they load it, which a session that is killed at once skips. */
export function useOnce(server, work) {
  return withSession(server, async (session) => {
    await work(session);
    await sleep(1200);
  });
}
