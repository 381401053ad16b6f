import { isIP } from "node:net";
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import type { Caller, Callers } from "../access/callers.js";
import { explain } from "../errors.js";
import type { Lab } from "../lab/lab.js";
import type { ServerSettings } from "../settings/server.js";

export type WithCaller = { Variables: { caller: Caller } };

export const METADATA_PATH = "/.well-known/oauth-protected-resource";
const MOST_BODY_BYTES = 4 * 1024 * 1024;

/** In the shape of a JSON-RPC error, which is what a client can show. */
export function refuse(context: Context, status: ContentfulStatusCode, message: string): Response {
  return context.json({ jsonrpc: "2.0", id: null, error: { code: -32000, message } }, status);
}

/** Stops DNS rebinding and other sites' scripts. An address cannot be rebound, so any is a valid Host. */
export function checkHostAndOrigin({ publicUrl, allowedHosts }: ServerSettings): MiddlewareHandler {
  const hostnameOf = (host: string): string =>
    URL.parse(host.includes("://") ? host : `http://${host}`)?.hostname ?? "";
  const configured = [...allowedHosts, ...(publicUrl ? [publicUrl] : [])].map(hostnameOf).filter(Boolean);
  return async (context, next) => {
    const [host = "", origin] = [context.req.header("host"), context.req.header("origin")];
    const name = hostnameOf(host);
    if (name !== "localhost" && !isIP(name.replace(/^\[|\]$/g, "")) && !configured.includes(name)) {
      return refuse(
        context,
        403,
        "This host name is not allowed. Set HOMELAB_PUBLIC_URL, or add it to HOMELAB_ALLOWED_HOSTS.",
      );
    }
    if (origin && URL.parse(origin)?.host !== host && !configured.includes(hostnameOf(origin))) {
      return refuse(context, 403, "Requests from this origin are not allowed. Add its host to HOMELAB_ALLOWED_HOSTS.");
    }
    return next();
  };
}

const measureBody = bodyLimit({
  maxSize: MOST_BODY_BYTES,
  onError: (context) => refuse(context, 413, "The request is over the limit of 4 MiB."),
});

export const limitBody: MiddlewareHandler = (context, next) => {
  const { url, method, headers, body, signal } = context.req.raw;
  // Hono copies a request of unknown length, which fails on the Node adapter's imitation of a Request.
  if (body && !headers.has("content-length"))
    context.req.raw = new Request(url, { method, headers, body, signal, duplex: "half" });
  return measureBody(context, next);
};

/** Counts one use, and gives the seconds to wait if it is one too many this minute. */
export function perMinute(points: number): (key: string) => Promise<number | undefined> {
  const limiter = new RateLimiterMemory({ points, duration: 60 });
  return (key) =>
    limiter.consume(key).then(
      () => undefined,
      (refusal: unknown) =>
        refusal instanceof RateLimiterRes ? Math.ceil(refusal.msBeforeNext / 1000) : Promise.reject(refusal),
    );
}

export function requireCaller(callers: Callers, { settings, log }: Lab): MiddlewareHandler<WithCaller> {
  const { rateLimit, oidcIssuer, publicUrl } = settings;
  const use = perMinute(rateLimit);
  const metadata = oidcIssuer ? `, resource_metadata="${new URL(METADATA_PATH, publicUrl)}"` : "";
  return async (context, next) => {
    const bearer = /^Bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "")?.[1];
    let caller: Caller | undefined;
    try {
      caller = bearer ? await callers.identify(bearer) : undefined;
    } catch (error) {
      log("error", `Cannot check an access token: ${explain(error)}`);
      return refuse(context, 503, "The token cannot be checked now, because the OIDC provider does not answer.");
    }
    // All who are unknown share one allowance, so that they cannot use up a known caller's.
    const wait = await use(caller?.name ?? "");
    if (wait !== undefined) {
      context.header("retry-after", String(wait));
      return refuse(context, 429, `Over the limit of ${rateLimit} requests a minute. Try again in ${wait}s.`);
    }
    if (!caller) {
      context.header(
        "www-authenticate",
        `Bearer realm="homelab-mcp"${bearer ? ', error="invalid_token"' : ""}${metadata}`,
      );
      return refuse(context, 401, bearer ? "This token is not valid." : "Send a token as: Authorization: Bearer TOKEN");
    }
    context.set("caller", caller);
    return next();
  };
}
