import { once } from "node:events";
import { createServer, type IncomingMessage, request, type RequestListener, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { type AddressInfo, connect } from "node:net";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  /** What the stand-in answers to this request. */
  real(): Promise<{ status: number; headers: IncomingMessage["headers"]; body: Buffer }>;
  /** Lets the request through untouched. */
  pass(): Promise<void>;
}

export type Fault = (exchange: Exchange) => unknown;

export interface Certificate {
  key: string;
  cert: string;
}

export type Proxy = Awaited<ReturnType<typeof startProxy>>;

/** Stands between a real client and its stand-in. While `fault` is set, it answers in the stand-in's place. */
export async function startProxy(target: string, certificate?: Certificate) {
  const listener: RequestListener = (incoming, response) => {
    proxy.requests++;
    const forward = () =>
      new Promise<IncomingMessage>((resolve, reject) => {
        const { method, headers } = incoming;
        const outgoing = request(target + incoming.url, { method, headers, agent: false }, resolve);
        response.on("close", () => outgoing.destroy());
        incoming.pipe(outgoing.on("error", reject));
      });
    const real = async () => {
      const answer = await forward();
      return { status: answer.statusCode!, headers: answer.headers, body: await buffer(answer) };
    };
    const pass = async () => {
      const answer = await forward();
      response.writeHead(answer.statusCode!, answer.statusMessage, answer.headers).flushHeaders();
      await pipeline(answer, response);
    };
    const answer = async () => (proxy.fault ?? pass)({ request: incoming, response, real, pass });
    // The client may leave at any moment.
    answer().catch(() => response.destroy());
  };
  const server = certificate ? createTlsServer(certificate, listener) : createServer(listener);
  // A WebSocket goes through while all is well, and is cut off during any fault.
  server.on("upgrade", ({ method, url, headers }, near) => {
    if (proxy.fault) return void near.destroy();
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const far = connect(Number(new URL(target).port), "127.0.0.1");
    far.write(`${method} ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(near, far, near).catch(() => {});
  });
  const listen = (port: number) => once(server.listen(port, "127.0.0.1"), "listening");
  await listen(0);
  const { port } = server.address() as AddressInfo;

  const proxy = {
    url: `${certificate ? "https" : "http"}://127.0.0.1:${port}`,
    requests: 0,
    fault: undefined as Fault | undefined,
    present: (other: Certificate) => (server as ReturnType<typeof createTlsServer>).setSecureContext(other),
    /** Connections are refused from now on. */
    stop: () => void server.close().closeAllConnections(),
    async mend() {
      proxy.fault = undefined;
      if (!server.listening) await listen(port);
    },
  };
  return proxy;
}

/** Sends `chunks` as fast as the client reads them. */
export function pour(response: ServerResponse, type: string, chunks: Iterable<string | Buffer>) {
  return pipeline(Readable.from(chunks), response.writeHead(200, { "content-type": type }));
}
