import type { IncomingMessage } from "node:http";
import { clip } from "../answer/format.js";
import { isRecord } from "../collections.js";
import { isLabError, LabError, messageOf } from "../errors.js";

const CHECK_ADDRESS = "Check that it is running and that its address is right.";
const NETWORK_FAULTS: Record<string, string> = {
  ECONNREFUSED: "connection refused",
  ECONNRESET: "the connection was reset",
  EPIPE: "the connection was reset",
  ENOTFOUND: "no such host",
  EAI_AGAIN: "the name lookup failed",
  EHOSTUNREACH: "no route to the host",
  ENETUNREACH: "no route to the network",
  ETIMEDOUT: "the connection timed out",
  ENOENT: "no such socket",
  EACCES: "permission denied",
  EPROTO: "it does not speak TLS on this port",
};

export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** `upstream` is such as "Prometheus at http://nas:9090". */
export function networkFailure(upstream: string, error: unknown): LabError {
  if (isLabError(error)) return error;
  const code = codeOf(error);
  if (/ALERT_\w*(?:CERTIFICATE|UNKNOWN_CA)/.test(code)) {
    return new LabError("denied", `${upstream} refused the client certificate, or wants one`, { cause: error });
  }
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    const fix = code.includes("EXPIRED") ? "Renew it." : "Give its CA file, or pin its fingerprint, in the settings.";
    return new LabError("settings", `${upstream} has an untrusted certificate: ${messageOf(error)}`, {
      fix,
      cause: error,
    });
  }
  const reason = NETWORK_FAULTS[code] ?? clip(messageOf(error));
  return new LabError("unreachable", `${upstream} did not answer: ${reason}`, {
    fix: CHECK_ADDRESS,
    reason,
    cause: error,
  });
}

export function statusFailure(upstream: string, response: IncomingMessage, reason: string): LabError {
  const { statusCode: status = 0, headers } = response;
  const message = `${upstream} answered ${status}${reason && `: ${reason}`}`;
  const failure = (kind: LabError["kind"], fix?: string): LabError =>
    new LabError(kind, message, { status, reason, fix });
  if (status === 401) return failure("denied", "Check the credentials in the settings.");
  if (status === 403) return failure("denied", "The configured account needs that right.");
  if (status === 404) return failure("not-found");
  if (status === 429)
    return failure("upstream", `Try again ${retryAfter(response) ? `in ${retryAfter(response) / 1000}s` : "later"}.`);
  if (status >= 502 && status <= 504) return failure("unreachable", CHECK_ADDRESS);
  if (status >= 300 && status < 400) {
    const target = clip(headers.location?.split("?")[0] ?? "nowhere");
    const fix = "If that is a login, add the proxy's headers to the settings; if it has moved, update its URL.";
    return new LabError("upstream", `${upstream} redirects to ${target}, which was not followed`, { status, fix });
  }
  return failure("upstream");
}

export function webPageFailure(upstream: string): LabError {
  return new LabError("upstream", `${upstream} answered with a web page, probably a login, instead of data`, {
    fix: "Check the URL's path, and add any auth proxy's headers to the settings.",
  });
}

/** Milliseconds that the upstream asks us to wait, or 0. */
export function retryAfter({ headers }: IncomingMessage): number {
  const value = headers["retry-after"] ?? "";
  return (
    Math.max(
      0,
      /^\d+$/.test(value) ? Number(value) * 1000 : Math.ceil((Date.parse(value) - Date.now()) / 1000) * 1000,
    ) || 0
  );
}

export function isWebPage(body: string): boolean {
  return /^\s*<(?:!doctype html|html|head|body)\b/i.test(body.slice(0, 200));
}

/** The upstream's own words in an error body. */
export function reasonIn(body: string): string {
  if (isWebPage(body)) return /<title>([^<]{1,200})/i.exec(body)?.[1] ?? "";
  try {
    const parsed: unknown = JSON.parse(body);
    const candidates = isRecord(parsed) ? [parsed.message, parsed.error, parsed.msg, parsed.detail] : [parsed];
    return (
      candidates.find((candidate): candidate is string => typeof candidate === "string" && candidate !== "") ?? body
    );
  } catch {
    return body;
  }
}
