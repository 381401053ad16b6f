import { AsyncResource } from "node:async_hooks";
import { type Cached, cached, currentScope, inBackground, messageOf, progress, quote } from "@homelab/mcp-core";
import type { CallToolResult, Client, RequestOptions, Tool } from "@modelcontextprotocol/client";
import { connect, type Connection, type Endpoint } from "./connect.js";
import { failureOf, isRefusal } from "./failures.js";

export type RemoteTool = Tool;
export type CallResult = CallToolResult;

interface Session extends Connection {
  /** Requests that await an answer. */
  open: number;
  /** It takes no new request, and closes after its last answer. */
  isRetired?: boolean;
}

/** The call's own deadline ends a request long before the SDK would. */
const NO_TIMEOUT = 24 * 3_600_000;
/** A server that takes this long to list its tools gets a new connection, or a new process. */
const HUNG_AFTER = 20_000;

/** Another MCP server. It connects on first use, again after a failure, and closes when `closing` aborts. */
export class RemoteServer {
  private readonly session: Cached<Session>;

  /** `name` stands in errors. */
  constructor(
    readonly name: string,
    endpoint: Endpoint,
    private readonly closing: AbortSignal,
  ) {
    this.session = cached(closing, Infinity, async () => {
      const session: Session = { ...(await connect(name, endpoint, closing)), open: 0 };
      const close = (): void => void session.client.close();
      closing.addEventListener("abort", close);
      session.client.onclose = () => {
        closing.removeEventListener("abort", close);
        this.retire(session);
      };
      return session;
    });
  }

  /** Always asks, so it also replaces a connection that has gone stale. Do this before a change. */
  async tools(): Promise<RemoteTool[]> {
    const listing = await this.request(true, (client, options) =>
      client.listTools(undefined, { ...options, timeout: HUNG_AFTER, cacheMode: "bypass" }),
    );
    return listing.tools;
  }

  /** A read is repeated once on a new connection; anything else is sent once. A refusal is a result with `isError`. */
  call(tool: RemoteTool, args: Record<string, unknown>, { isRead }: { isRead: boolean }): Promise<CallResult> {
    return this.request(isRead, (client, options) =>
      client
        .callTool(
          { name: tool.name, arguments: args },
          {
            ...options,
            // Given a definition, the SDK repeats nothing; without an output schema, it cannot call a success a failure.
            toolDefinition: { ...tool, outputSchema: undefined },
            onprogress: AsyncResource.bind(({ message }) => message && progress(quote(message))),
          },
        )
        .catch((error: unknown): CallResult => {
          if (!isRefusal(error)) throw error;
          return { isError: true, content: [{ type: "text", text: messageOf(error) }] };
        }),
    );
  }

  private async request<T>(
    mayRepeat: boolean,
    send: (client: Client, options: RequestOptions) => Promise<T>,
  ): Promise<T> {
    const { signal } = currentScope();
    // Apart from this call, so that a server that is slow to start is not started again by the next.
    const session = await inBackground(this.closing, this.session);
    signal.throwIfAborted();
    session.open++;
    try {
      return await send(session.client, { signal, timeout: NO_TIMEOUT });
    } catch (error) {
      signal.throwIfAborted();
      const isBroken = !isRefusal(error);
      if (isBroken) this.retire(session);
      if (!isBroken || !mayRepeat) throw failureOf(this.name, error, session.transport);
    } finally {
      if (--session.open === 0 && session.isRetired) void session.client.close();
    }
    return this.request(false, send);
  }

  private retire(session: Session): void {
    if (!session.isRetired) this.session.forget();
    session.isRetired = true;
  }
}
