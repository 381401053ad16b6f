import { currentScope, type Http, type LabError } from "@homelab/mcp-core";
import { Client, SSEClientTransport, SseError, type Transport } from "@modelcontextprotocol/client";
import { version } from "../package.json";
import { ChildTransport, type Command } from "./child.js";
import { failureOf } from "./failures.js";
import { fetchThrough, HttpTransport } from "./http.js";

/** `http` sends to the origin of `url`, and has no path prefix of its own. */
export type Endpoint = Command | { url: URL; http: Http };

export interface Connection {
  client: Client;
  transport: Transport;
}

interface Way {
  mode: "auto" | "legacy";
  transport(): Transport;
}

const PROBE_LIMIT = 10_000;

/** Connects by the newest way that the server understands. A failure is that of the first way. */
export async function connect(name: string, endpoint: Endpoint, closing: AbortSignal): Promise<Connection> {
  const { signal } = currentScope();
  let first: LabError | undefined;
  for (const way of waysTo(endpoint, closing)) {
    signal.throwIfAborted();
    const transport = way.transport();
    const client = new Client(
      { name: "homelab-mcp", version },
      { versionNegotiation: { mode: way.mode, probe: { timeoutMs: PROBE_LIMIT } } },
    );
    const close = (): void => void transport.close();
    // The event stream would reconnect by itself, to a session that was never initialised.
    client.onerror = (error) => error instanceof SseError && close();
    signal.addEventListener("abort", close);
    try {
      await client.connect(transport);
      return { client, transport };
    } catch (error) {
      close();
      const failure = failureOf(name, error, transport);
      first ??= failure;
      const mayKnowAnotherWay =
        failure.kind === "upstream" || (failure.kind === "unreachable" && "command" in endpoint);
      if (!mayKnowAnotherWay) break;
    } finally {
      signal.removeEventListener("abort", close);
    }
  }
  throw first;
}

/** Some 2025-era servers exit, or answer 500, when they are asked for their era. */
function waysTo(endpoint: Endpoint, closing: AbortSignal): Way[] {
  const inBothEras = (transport: Way["transport"]): Way[] => [
    { mode: "auto", transport },
    { mode: "legacy", transport },
  ];
  if ("command" in endpoint) return inBothEras(() => new ChildTransport(endpoint));
  const fetch = fetchThrough(endpoint.http, closing);
  return [
    ...inBothEras(() => new HttpTransport(endpoint.url, fetch)),
    { mode: "legacy", transport: () => new SSEClientTransport(endpoint.url, { fetch }) },
  ];
}
