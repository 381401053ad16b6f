import { randomUUID } from "node:crypto";
import {
  type ClientCapabilities,
  isInitializeRequest,
  type Server,
  WebStandardStreamableHTTPServerTransport as Transport,
} from "@modelcontextprotocol/server";
import { LRUCache } from "lru-cache";
import type { Caller } from "../access/callers.js";
import { showsForms } from "../mcp/elicitation.js";

const IDLE_LIMIT = 30 * 60_000;
const MOST_SESSIONS = 1000;
/** The id says whether its client can ask a person, which is all that a session remembers. */
const SESSION_ID = /^[0-9a-f-]{36}\.(asks|quiet)$/;

/**
 * Sessions of 2025-era clients, which need one to be asked for approval. Their SDK never starts a second
 * session, so an id that was dropped when idle, or lost in a restart, is brought back when it is next used.
 */
export class Sessions {
  private readonly open = new LRUCache<string, Promise<Transport>>({
    max: MOST_SESSIONS,
    ttl: IDLE_LIMIT,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (session) =>
      void session.then(
        (transport) => transport.close(),
        () => {},
      ),
  });
  private readonly ended = new LRUCache<string, true>({ max: MOST_SESSIONS });

  constructor(private readonly serverFor: (caller: Caller) => Server) {}

  get size(): number {
    return this.open.size;
  }

  /** Undefined if the session is unknown. */
  async handle(request: Request, parsedBody: unknown, caller: Caller): Promise<Response | undefined> {
    const isNew = isInitializeRequest(parsedBody);
    const id = isNew
      ? `${randomUUID()}.${showsForms(parsedBody.params.capabilities) ? "asks" : "quiet"}`
      : request.headers.get("mcp-session-id");
    if (!id) return (await this.connect(caller)).handleRequest(request, { parsedBody });

    // Another caller who sends the same id gets a session of their own.
    const key = `${id} ${caller.key}`;
    if (!SESSION_ID.test(id) || this.ended.has(key)) return undefined;
    if (request.method === "DELETE") {
      this.open.delete(key);
      this.ended.set(key, true);
      return new Response(null);
    }
    const session = this.open.get(key) ?? (isNew ? this.connect(caller, id) : this.revive(caller, id, request));
    this.open.set(key, session);
    return (await session).handleRequest(request, { parsedBody });
  }

  close(): void {
    this.open.clear();
  }

  private async connect(caller: Caller, id?: string): Promise<Transport> {
    const transport = new Transport({ sessionIdGenerator: id === undefined ? undefined : () => id });
    await this.serverFor(caller).connect(transport);
    return transport;
  }

  /** Plays the client's part of the handshake. */
  private async revive(caller: Caller, id: string, { url, headers }: Request): Promise<Transport> {
    const transport = await this.connect(caller, id);
    const capabilities: ClientCapabilities = id.endsWith(".asks") ? { elicitation: { form: {} } } : {};
    const params = {
      protocolVersion: headers.get("mcp-protocol-version") ?? "2025-03-26",
      capabilities,
      clientInfo: { name: "resumed", version: "0" },
    };
    const handshake = new Request(url, {
      method: "POST",
      headers: { accept: "application/json, text/event-stream", "content-type": "application/json" },
    });
    const response = await transport.handleRequest(handshake, {
      parsedBody: { jsonrpc: "2.0", id: "resume", method: "initialize", params },
    });
    await response.text();
    return transport;
  }
}
