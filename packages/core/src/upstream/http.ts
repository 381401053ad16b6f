import { type Agent, type IncomingHttpHeaders, type IncomingMessage, request as requestPlain } from "node:http";
import { request as requestTls, type RequestOptions as NodeOptions } from "node:https";
import { unescape } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import type * as z from "zod";
import { bytes, clip } from "../answer/format.js";
import { isLabError, LabError } from "../errors.js";
import { currentScope } from "../scope.js";
import { createAgent } from "./agent.js";
import { BodyReader } from "./bodies.js";
import { codeOf, isWebPage, networkFailure, reasonIn, retryAfter, statusFailure, webPageFailure } from "./failures.js";
import { type HttpSettings, parseUrl } from "./settings.js";

export interface HttpOptions extends HttpSettings {
  /** Names the upstream in errors. Default: the plugin's title and the URL. */
  name?: string;
  /** An address without a scheme means https. */
  prefersTls?: boolean;
  /** For a device's firmware: accepts malformed headers, and data that is wrapped in HTML. */
  isLenient?: boolean;
  /** Replaces the kept-alive agent, for a socket, a tunnel or a client certificate. */
  agent?: Agent;
  /** Asked before each request, for credentials that are not a plain bearer token or that expire. */
  prepare?(): Promise<{ headers?: Record<string, string>; agent?: Agent }>;
  /** Finds the upstream's reason in an error body of an unusual shape. */
  reasonIn?(body: string, statusMessage?: string): string | undefined;
}

type Value = string | number | boolean | undefined;
export type Query = Record<string, Value | Value[]>;

export interface HttpRequest {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  query?: Query;
  headers?: Record<string, string>;
  json?: unknown;
  form?: Query;
  body?: string;
  /** It changes nothing although it is not a GET, so it may be retried. */
  isRead?: boolean;
  /** Statuses beyond 2xx that the caller reads itself. */
  accept?: number[];
  /** Default 64 MiB for a whole body, and no limit for a stream, which the deadline ends. */
  maxBytes?: number;
}

export interface HttpResponse<Body> {
  status: number;
  headers: IncomingHttpHeaders;
  body: Body;
}

export interface Attempt {
  isRetry: boolean;
  isOk: boolean;
}

interface HttpOwner {
  title: string;
  closing: AbortSignal;
  maskCredentials(values: (string | undefined)[]): void;
  onAttempt(attempt: Attempt): void;
}

const MOST_BYTES = 64 * 1024 * 1024;
const MOST_ERROR_BYTES = 64 * 1024;
const RETRY_PAUSES = [100, 400];
const LONGEST_RETRY_AFTER = 3000;
const MOST_REDIRECTS = 3;

/** An upstream's API. Requests end with the call that makes them; reads retry transient faults, changes never. */
export class Http {
  /** The base URL, without credentials or a trailing slash. */
  readonly url: string;
  private readonly base: URL;
  private readonly name: string;
  private readonly agent: Agent;
  private readonly headers: Record<string, string>;
  private readonly bodies = new BodyReader();

  constructor(
    private readonly options: HttpOptions,
    private readonly owner: HttpOwner,
  ) {
    this.base = parseUrl(options.url, options.prefersTls || Boolean(options.caFile ?? options.fingerprint));
    this.url = this.base.origin + this.base.pathname.replace(/\/+$/, "");
    this.name = options.name ?? `${owner.title} at ${this.url}`;
    this.agent = options.agent ?? createAgent(this.base, options);
    owner.closing.addEventListener("abort", () => this.agent.destroy());

    const username = options.username ?? unescape(this.base.username);
    const password = options.password ?? unescape(this.base.password);
    const basic = username || password ? Buffer.from(`${username}:${password}`).toString("base64") : undefined;
    owner.maskCredentials([password, basic, options.token]);
    const authorization = options.token ? `Bearer ${options.token}` : basic && `Basic ${basic}`;
    this.headers = {
      accept: "application/json, */*",
      "user-agent": "homelab-mcp",
      ...(authorization && { authorization }),
      ...options.headers,
    };
  }

  /** The parsed body. With a schema, a body of another shape is an error that names the field. */
  async json<T = unknown>(path: string, request: HttpRequest & { schema?: z.ZodType<T> } = {}): Promise<T> {
    const parsed = this.parse((await this.text(path, request)).body);
    const checked = request.schema?.safeParse(parsed) ?? { success: true, data: parsed as T };
    if (checked.success) return checked.data;
    const [issue] = checked.error.issues;
    throw new LabError(
      "upstream",
      `${this.name} answered ${path} in an unexpected shape (${issue?.path.join(".") || "body"}: ${issue?.message})`,
      {
        fix: "Check that the URL points at this system.",
      },
    );
  }

  /** A body from `text`, as JSON. */
  parse(body: string): unknown {
    try {
      return JSON.parse(body);
    } catch {
      const fix = "Check that the URL points at its API.";
      throw new LabError("upstream", `${this.name} answered with ${body ? "broken JSON" : "an empty body"}`, { fix });
    }
  }

  text(path: string, request: HttpRequest = {}): Promise<HttpResponse<string>> {
    return this.exchange(path, request, async (response) => {
      const body = await this.whole(response, request.maxBytes ?? MOST_BYTES);
      currentScope().onBody?.(body.length);
      if (!this.options.isLenient && isWebPage(body) && (response.statusCode ?? 0) < 300)
        throw webPageFailure(this.name);
      return body;
    });
  }

  /** The body as it arrives. Leaving the loop over it closes the connection. */
  stream(path: string, request: HttpRequest = {}): Promise<HttpResponse<AsyncIterable<Buffer>>> {
    return this.exchange(path, request, async (response) => {
      if (!response.headers["content-type"]?.startsWith("text/html"))
        return this.chunks(response, request.maxBytes ?? Infinity);
      response.destroy();
      throw webPageFailure(this.name);
    });
  }

  /** The credentials and agent of a request, for a protocol such as WebSocket that makes its own. */
  async handshake(): Promise<{ headers: Record<string, string>; agent: Agent }> {
    const prepared = await this.options.prepare?.();
    return { headers: { ...this.headers, ...prepared?.headers }, agent: prepared?.agent ?? this.agent };
  }

  private async exchange<Body>(
    path: string,
    request: HttpRequest,
    read: (response: IncomingMessage) => Promise<Body>,
  ): Promise<HttpResponse<Body>> {
    const { signal, deadline } = currentScope();
    const isRead = request.isRead ?? (request.method ?? "GET") === "GET";
    const query = request.query ? encode(request.query) : "";
    const target = this.url.slice(this.base.origin.length) + path + (query && `?${query}`);
    for (let attempt = 0; ; attempt++) {
      let askedPause = 0;
      try {
        const response = await this.follow(target, request, isRead ? MOST_REDIRECTS : 0);
        const status = response.statusCode ?? 0;
        if (status < 300 || request.accept?.includes(status)) {
          const body = await read(response);
          // Node ends a cancelled response as if it were whole, once its last byte has arrived.
          signal.throwIfAborted();
          this.owner.onAttempt({ isRetry: attempt > 0, isOk: true });
          return { status, headers: response.headers, body };
        }
        askedPause = retryAfter(response);
        const body = await this.whole(response, MOST_ERROR_BYTES).catch(() => "");
        const reason =
          this.options.reasonIn?.(body, response.statusMessage) || reasonIn(body).trim() || response.statusMessage;
        throw statusFailure(this.name, response, clip(reason ?? "", 500));
      } catch (error) {
        this.owner.onAttempt({ isRetry: attempt > 0, isOk: false });
        signal.throwIfAborted();
        const failure = networkFailure(this.name, error);
        const pause = Math.max(RETRY_PAUSES[attempt] ?? Infinity, askedPause);
        if (!isRead || !isTransient(failure) || pause > Math.min(LONGEST_RETRY_AFTER, deadline - Date.now()))
          throw failure;
        await sleep(pause, undefined, { signal });
      }
    }
  }

  /** Follows redirects within the origin only, so that credentials never reach another host. */
  private async follow(target: string, request: HttpRequest, redirectsLeft: number): Promise<IncomingMessage> {
    const response = await this.send(target, request);
    const { statusCode = 0, headers } = response;
    if (statusCode < 300 || statusCode >= 400 || !headers.location || redirectsLeft === 0) return response;
    const next = new URL(headers.location, this.base.origin + target);
    if (next.origin !== this.base.origin || request.accept?.includes(statusCode)) return response;
    response.destroy();
    return this.follow(next.pathname + next.search, request, redirectsLeft - 1);
  }

  private async send(path: string, request: HttpRequest): Promise<IncomingMessage> {
    const shared = await this.handshake();
    const { body, headers } = contentOf(request);
    const options: NodeOptions = {
      host: this.base.hostname.replace(/^\[|\]$/g, ""),
      port: this.base.port,
      path,
      method: request.method,
      insecureHTTPParser: this.options.isLenient,
      agent: shared.agent,
      headers: { ...shared.headers, ...headers, ...request.headers },
    };
    const { signal } = currentScope();
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const sent = (this.base.protocol === "https:" ? requestTls : requestPlain)(options, resolve);
      // The `signal` option does the same with a dozen listeners.
      const cancel = (): void => void sent.destroy(signal.reason);
      signal.addEventListener("abort", cancel);
      sent.on("close", () => signal.removeEventListener("abort", cancel));
      sent.on("error", reject).end(body);
    });
  }

  private whole(response: IncomingMessage, maxBytes: number): Promise<string> {
    return this.bodies.read(response, maxBytes, () => this.tooLarge(maxBytes));
  }

  private async *chunks(response: IncomingMessage, maxBytes: number): AsyncGenerator<Buffer> {
    let size = 0;
    try {
      for await (const chunk of response as AsyncIterable<Buffer>) {
        size += chunk.length;
        if (size > maxBytes) throw this.tooLarge(maxBytes);
        yield chunk;
      }
    } catch (error) {
      if (!isLabError(error)) currentScope().signal.throwIfAborted();
      throw networkFailure(this.name, error);
    }
  }

  private tooLarge(maxBytes: number): LabError {
    return new LabError("upstream", `${this.name} sent more than ${bytes(maxBytes)}`, { fix: "Ask for less." });
  }
}

function isTransient({ status, cause }: LabError): boolean {
  return [429, 502, 503, 504].includes(status ?? 0) || ["ECONNRESET", "EPIPE", "EAI_AGAIN"].includes(codeOf(cause));
}

/** A body always goes with its length, because some upstreams refuse chunked requests. */
function contentOf({ json, form, body: text }: HttpRequest): { body?: string; headers: Record<string, string> } {
  const body = form ? encode(form) : json === undefined ? text : JSON.stringify(json);
  if (body === undefined) return { headers: {} };
  const type = form ? "application/x-www-form-urlencoded" : json === undefined ? "text/plain" : "application/json";
  return { body, headers: { "content-type": type, "content-length": String(Buffer.byteLength(body)) } };
}

function encode(query: Query): string {
  const parameters = new URLSearchParams();
  for (const [name, values] of Object.entries(query)) {
    for (const value of Array.isArray(values) ? values : [values]) {
      if (value !== undefined) parameters.append(name, String(value));
    }
  }
  return parameters.toString();
}
