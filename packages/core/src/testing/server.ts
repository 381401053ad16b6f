import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client, type ElicitRequest, type ElicitResult } from "@modelcontextprotocol/client";
import { InMemoryTransport } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Arguments } from "../input/arguments.js";
import { createHomelab, type Homelab } from "../lab/homelab.js";
import type { LabOptions } from "../lab/open.js";
import { createMcpServer } from "../mcp/server.js";

export interface TestOptions extends LabOptions {
  /** Answers approval prompts. The default approves and types the name; `false` is a client that cannot ask. */
  person?: false | ((request: ElicitRequest["params"]) => ElicitResult | Promise<ElicitResult>);
  /** The protocol era that the client speaks. Default "modern". */
  era?: "legacy" | "modern";
  caller?: string;
}

/** A server with a real MCP client connected to it in this process. */
export interface TestServer {
  client: Client;
  homelab: Homelab;
  /** The answer's text. Throws if it is an error. */
  ask(tool: string, args?: Arguments): Promise<string>;
  /** The error's text. Throws if it is not an error. */
  fail(tool: string, args?: Arguments): Promise<string>;
  /** Previews a change and confirms it. Throws if either is an error. */
  change(tool: string, args?: Arguments): Promise<{ preview: string; result: string }>;
  close(): Promise<void>;
}

/** The server sees only the `env` given here, and a home and state folder of its own. */
export async function startTestServer({
  person = approving,
  era = "modern",
  caller,
  ...options
}: TestOptions): Promise<TestServer> {
  const home = mkdtempSync(join(tmpdir(), "homelab-"));
  const homelab = await createHomelab({ ...options, env: { PATH: process.env.PATH, HOME: home, ...options.env } });
  const identity = { name: "test", version: "0" };
  const [near, far] = InMemoryTransport.createLinkedPair();
  const served = serveStdio((connection) => createMcpServer(homelab, identity, { era: connection.era, caller }), {
    transport: far,
  });
  const client = new Client(identity, {
    capabilities: person ? { elicitation: {} } : {},
    versionNegotiation: { mode: era === "modern" ? "auto" : "legacy" },
  });
  if (person) client.setRequestHandler("elicitation/create", (request) => person(request.params));
  await client.connect(near);

  const expecting =
    (isError: boolean) =>
    async (name: string, args: Arguments = {}): Promise<string> => {
      const result = await client.callTool({ name, arguments: args }, { timeout: 600_000 });
      const text = result.content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
      if (Boolean(result.isError) !== isError)
        throw new Error(`${name} ${isError ? "should have failed" : "failed"}: ${text}`);
      return text;
    };
  const ask = expecting(false);
  return {
    client,
    homelab,
    ask,
    fail: expecting(true),
    async change(tool, args) {
      const preview = await ask(tool, args);
      let result: string;
      do result = await ask(`${homelab.lab.prefix}_confirm`, planIn(preview));
      while (/^(?:\(demo data\) )?Still running/.test(result));
      return { preview, result };
    },
    async close() {
      await client.close();
      await served.close();
      await homelab.close();
      rmSync(home, { recursive: true, force: true });
    },
  };
}

/** The arguments that confirm a preview. */
export function planIn(preview: string): { plan: string; summary: string } {
  const [, plan, summary] = /^plan: (\w+)\nsummary: (.*)$/m.exec(preview) ?? [];
  if (!plan || !summary) throw new Error(`This is not a preview: ${preview}`);
  return { plan, summary };
}

/** An answer whose random plan and page ids read `ID`, for a snapshot. */
export function withoutIds(answer: string): string {
  return answer.replace(/^plan: \w+$/m, "plan: ID").replace(/page=\S+/, "page=ID");
}

function approving(request: ElicitRequest["params"]): ElicitResult {
  const name = /Type (.*) to go ahead/.exec(JSON.stringify(request))?.[1];
  return { action: "accept", content: name ? { approve: true, name } : { approve: true } };
}
