import { setTimeout as sleep } from "node:timers/promises";
import { serveStandIn, startTestServer, withoutIds } from "@homelab/mcp-core/testing";
import { expect, onTestFinished } from "vitest";
import { orbiServer } from "../src/demo/server.js";
import { demoRouter } from "../src/demo/story.js";
import { orbi } from "../src/index.js";

/** Answers that replace the stand-in's, by SOAP method or by path. */
type Answers = Record<string, () => Response | undefined>;

/** The server, through a real MCP client, on a stand-in of its own. Every answer is checked for planted secrets. */
export async function startOrbi(answers: Answers = {}, env = {}) {
  const router = demoRouter();
  const upstream = orbiServer(router);
  const methods: string[] = [];
  const soapCalls = { open: 0, most: 0 };
  const closing = new AbortController();
  const fetch = async (request: Request) => {
    const method = request.headers.get("soapaction")?.split("#")[1];
    if (method) {
      methods.push(method);
      soapCalls.most = Math.max(soapCalls.most, ++soapCalls.open);
      await sleep(5);
      soapCalls.open--;
    }
    return answers[method ?? new URL(request.url).pathname]?.() ?? upstream.fetch(request);
  };
  const url = await serveStandIn({ fetch }, closing.signal);
  onTestFinished(() => closing.abort());
  const steady = (text: string) => {
    expect(text).not.toContain("canary-");
    return withoutIds(text).replace(/after \d+m?s/, "after a while");
  };
  const startServer = async () => {
    const server = await startTestServer({
      plugins: [orbi],
      env: { ORBI_URL: url, ORBI_PASSWORD: router.password, HOMELAB_WRITES: "all", ...env },
    });
    onTestFinished(() => server.close());
    return {
      server,
      ask: (tool: string, args = {}) => server.ask(`orbi_${tool}`, args).then(steady),
      fail: (tool: string, args = {}) => server.fail(`orbi_${tool}`, args).then(steady),
    };
  };
  const timesCalled = (method: string) => methods.filter((called) => called === method).length;
  return { ...(await startServer()), startServer, router, methods, timesCalled, soapCalls, steady };
}
