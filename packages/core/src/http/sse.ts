import { randomUUID } from "node:crypto";
import { parseJSONRPCMessage, type Server, type Transport } from "@modelcontextprotocol/server";
import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import type { Caller } from "../access/callers.js";
import { refuse, type WithCaller } from "./guards.js";

const KEEP_ALIVE_EVERY = 15_000;
const MOST_STREAMS = 500;

/** The 2024 transport, which the SDK no longer has: replies come down one stream, and requests are posted beside it. */
export function sseRoutes(serverFor: (caller: Caller) => Server, ending: AbortSignal): Hono<WithCaller> {
  const streams = new Map<string, Transport>();
  const keyOf = (id: string | undefined, context: Context<WithCaller>): string => `${id} ${context.var.caller.key}`;

  return new Hono<WithCaller>()
    .get("/sse", (context) => {
      if (streams.size >= MOST_STREAMS) return refuse(context, 429, `Over the limit of ${MOST_STREAMS} open streams.`);
      return streamSSE(context, async (stream) => {
        const id = randomUUID();
        const end = (): void => stream.abort();
        const ended = new Promise<void>((resolve) => stream.onAbort(resolve));
        const transport: Transport = {
          // A relative address also holds behind a proxy's path prefix.
          start: () => stream.writeSSE({ event: "endpoint", data: `messages?sessionId=${id}` }),
          send: (message) => stream.writeSSE({ event: "message", data: JSON.stringify(message) }),
          close: async () => end(),
        };
        streams.set(keyOf(id, context), transport);
        ending.addEventListener("abort", end);
        const keepAlive = setInterval(() => void stream.write(": keep-alive\n\n"), KEEP_ALIVE_EVERY);
        await serverFor(context.var.caller).connect(transport);
        await ended;
        clearInterval(keepAlive);
        ending.removeEventListener("abort", end);
        streams.delete(keyOf(id, context));
        transport.onclose?.();
      });
    })
    .post("/messages", async (context) => {
      const transport = streams.get(keyOf(context.req.query("sessionId"), context));
      if (!transport) return refuse(context, 404, "This stream has ended. Connect to /sse again.");
      const message = await context.req
        .json()
        .then(parseJSONRPCMessage)
        .catch(() => undefined);
      if (!message) return refuse(context, 400, "The body is not a JSON-RPC message.");
      transport.onmessage?.(message);
      return context.body(null, 202);
    });
}
