import { createServer, type RequestListener } from "node:http";
import { once } from "node:events";
import { startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { lamps } from "./lamps.js";

async function upstream(listener: RequestListener) {
  const handle = vi.fn(listener);
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, handle, address: `127.0.0.1:${(server.address() as { port: number }).port}` };
}

async function start(env: Record<string, string>) {
  const server = await startTestServer({ plugins: [lamps], env });
  onTestFinished(() => server.close());
  return server;
}

test.each([
  ["http://HOST/proxy/lamps/", "/proxy/lamps/lamps", undefined],
  ["HOST", "/lamps", undefined],
  ["http://me:p%40ss-word1@HOST", "/lamps", `Basic ${btoa("me:p@ss-word1")}`],
])("%s is reached at %s", async (url, path, authorization) => {
  const { handle, address } = await upstream((_, response) => response.end("[]"));
  const server = await start({ LAMPS_URL: url.replace("HOST", address), LAMPS_HEADERS: "X-A=1,2, X-B: two" });
  expect(await server.ask("lamps_list")).toBe("No lamps.");
  const [request] = handle.mock.calls[0]!;
  expect([request.url, request.headers.authorization, request.headers["x-a"], request.headers["x-b"]]).toEqual([
    path,
    authorization,
    "1,2",
    "two",
  ]);
});

test("calls share one connection", async () => {
  const { handle, address } = await upstream((_, response) => response.end("[]"));
  const server = await start({ LAMPS_URL: address });
  for (let n = 0; n < 3; n++) await server.ask("lamps_list");
  expect(new Set(handle.mock.calls.map(([request]) => request.socket)).size).toBe(1);
});

test("a read gets through a reset and a 503", async () => {
  const { handle, address } = await upstream((_, response) => response.end("[]"));
  handle
    .mockImplementationOnce((request) => void request.socket.destroy())
    .mockImplementationOnce((_, response) => response.writeHead(503).end());
  expect(await (await start({ LAMPS_URL: address })).ask("lamps_list")).toBe("No lamps.");
});

test("credentials follow no redirect to another host, and come back in no error", async () => {
  const other = await upstream((_, response) => response.end("[]"));
  const { handle, address } = await upstream((_, response) =>
    response.writeHead(302, { location: `http://${other.address}/login` }).end(),
  );
  const server = await start({ LAMPS_URL: address, LAMPS_TOKEN: "canary-token-1" });
  expect(await server.fail("lamps_list")).toContain("/login, which was not followed");
  expect(other.handle).not.toHaveBeenCalled();
  handle.mockImplementation((_, response) => response.writeHead(401).end('{"message":"canary-token-1 is unknown"}'));
  expect(await server.fail("lamps_list")).toContain("answered 401: [redacted] is unknown");
});

test("cancelling a call closes its request", async () => {
  const { server: http, address } = await upstream(() => {});
  const { client } = await start({ LAMPS_URL: address });
  const cancel = new AbortController();
  const call = client.callTool({ name: "lamps_list" }, { signal: cancel.signal }).catch(() => "cancelled");
  const [, response] = await once(http, "request");
  cancel.abort();
  await once(response, "close");
  expect(await call).toBe("cancelled");
});
