import { Readable } from "node:stream";
import { type Http, type HttpRequest, inBackground } from "@homelab/mcp-core";
import { type FetchLike, isJSONRPCRequest, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

/** The SDK learns the server's era and transport from these, and follows redirects within the origin. */
const READ_BY_THE_SDK = [307, 308, 400, 404, 405, 406, 415, 422];
const MOST_BYTES = 64 * 1024 * 1024;

/** The message of the error that stands in for an answer that never came. */
export const CUT_OFF = "the connection broke before the answer came";

/** Sends the SDK's requests through core's client, which has the credentials, certificates and counters. */
export function fetchThrough(http: Http, closing: AbortSignal): FetchLike {
  return (url, init = {}) =>
    // A connection outlives the call that opens it.
    inBackground(init.signal ?? closing, async () => {
      const { pathname, search } = new URL(url);
      const { status, headers, body } = await http.stream(pathname + search, {
        method: init.method as HttpRequest["method"],
        headers: Object.fromEntries(new Headers(init.headers)),
        body: init.body?.toString(),
        accept: READ_BY_THE_SDK,
        maxBytes: init.method === "POST" ? MOST_BYTES : undefined,
      });
      const pairs = Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]);
      const stream = Readable.from(body);
      if (status !== 204) return new Response(Readable.toWeb(stream) as ReadableStream, { status, headers: pairs });
      stream.resume();
      return new Response(null, { status });
    });
}

/** Streamable HTTP that holds no idle stream open, and notices a broken one. */
export class HttpTransport extends StreamableHTTPClientTransport {
  constructor(url: URL, fetch: FetchLike) {
    super(url, {
      fetch: async (target, init) => {
        const isListening = init?.method === "GET" && !new Headers(init.headers).has("last-event-id");
        return isListening ? new Response(null, { status: 405 }) : fetch(target, init);
      },
    });
  }

  /** The SDK would wait out its timeout. After a real answer, it ignores this second one. */
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport["send"]>): Promise<void> {
    const onRequestStreamEnd = (): void => {
      if (!isJSONRPCRequest(message)) return;
      this.onmessage?.({ jsonrpc: "2.0", id: message.id, error: { code: -32603, message: CUT_OFF } });
    };
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}
