import type { Agent } from "node:https";
import { ago, quote } from "../answer/format.js";
import { explain } from "../errors.js";
import { networkFailure } from "../upstream/failures.js";
import { isLoopback } from "../upstream/loopback.js";
import type { Http, HttpOptions } from "../upstream/http.js";
import { type Certificate, certificateOf } from "./certificate.js";
import type { Verdict } from "./report.js";

const EXPIRES_SOON = 14 * 86_400_000;

/** An address that a plugin has opened, and how. */
export interface Endpoint {
  http: Http;
  options: HttpOptions;
}

export interface TlsFinding {
  verdict: Verdict;
  certificate?: Certificate & { url: string };
  canBePinned?: boolean;
}

/** A socket or tunnel has a made-up URL, and no TLS to speak of. */
export function isTunnel({ http, options }: Endpoint): boolean {
  return options.agent !== undefined && !/^https:|:\d+(?:\/|$)/.test(http.url);
}

/** `failure` is why the system could not be used, if it could not. `canPin` says that it has a fingerprint setting. */
export async function examineTls(
  endpoint: Endpoint,
  canPin: boolean,
  failure?: string,
): Promise<TlsFinding | undefined> {
  const { http, options } = endpoint;
  if (http.url.startsWith("http:")) return failure ? undefined : plainHttp(http.url);
  const isDistrusted = /untrusted certificate|not the pinned one/.test(failure ?? "");
  // After any other failure, preparing again could repeat a refused login.
  if (failure && !isDistrusted && options.prepare) return undefined;
  // A plugin that brings its own agent, as from a kubeconfig, decides whom it trusts.
  const agent = options.agent ?? (await options.prepare?.().catch(() => undefined))?.agent;
  if (agent)
    return failure && !isDistrusted ? undefined : { verdict: ownAgent(agent as Agent, http.url, isDistrusted) };
  try {
    const certificate = { ...(await certificateOf(http.url, options.caFile)), url: http.url };
    return { certificate, ...judge(certificate, options.fingerprint, canPin) };
  } catch (error) {
    return failure ? undefined : { verdict: tls("warn", explain(networkFailure(http.url, error))) };
  }
}

function plainHttp(url: string): TlsFinding {
  if (isLoopback(new URL(url).hostname)) return { verdict: tls("ok", "none; it is on this machine") };
  return { verdict: tls("warn", `none: others on the network can read what goes to ${url}. Use https if it has it.`) };
}

function ownAgent({ options }: Agent, url: string, isDistrusted: boolean): Verdict {
  const fix = "Check the address, and the CA that its own configuration names.";
  if (isDistrusted) return tls("FAIL", `${url} has a certificate that is not trusted for that address. ${fix}`);
  if (options.rejectUnauthorized !== false) return tls("ok", "verified");
  return tls("warn", "the certificate is not verified. Give its CA, and turn verification on.");
}

function judge(certificate: Certificate & { url: string }, pin: string | undefined, canPin: boolean): TlsFinding {
  const { url, fingerprint, distrust, issuer, expiresAt } = certificate;
  if (pin) {
    const isMatch = pin.replaceAll(":", "").toUpperCase().endsWith(fingerprint.replaceAll(":", ""));
    if (isMatch) return { verdict: tls("ok", "matches the pinned fingerprint") };
    const fix = "If it was replaced on purpose, update the fingerprint setting.";
    return { verdict: tls("FAIL", `${url} shows ${fingerprint}, not the pinned one. ${fix}`), canBePinned: true };
  }
  if (distrust) {
    const problem = `${url} has an untrusted certificate from ${quote(issuer, 60)} (${distrust}).`;
    const orPin = canPin ? `, or compare this with the machine's own and set it as fingerprint: ${fingerprint}` : ".";
    return { verdict: tls("FAIL", `${problem} ${remedyFor(distrust)}${orPin}`), canBePinned: canPin };
  }
  const isExpiring = expiresAt - Date.now() < EXPIRES_SOON;
  return { verdict: tls(isExpiring ? "warn" : "ok", `verified; expires ${ago(expiresAt)}`) };
}

function remedyFor(distrust: string): string {
  if (distrust.includes("EXPIRED")) return "Renew it";
  return distrust.includes("ALTNAME") ? "Use a name that it is made out to" : "Set caFile to its CA's certificate";
}

function tls(level: Verdict["level"], text: string): Verdict {
  return { level, topic: "TLS", text };
}
