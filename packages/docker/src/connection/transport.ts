import { existsSync, readFileSync } from "node:fs";
import { Agent } from "node:http";
import { Agent as TlsAgent } from "node:https";
import { join } from "node:path";
import { type Environment, isLabError, isLoopback, KEEP_ALIVE, LabError, messageOf } from "@homelab/mcp-core";
import type { Endpoint } from "./endpoint.js";
import { SshAgent } from "./ssh.js";

export interface Transport {
  url: string;
  agent: Agent;
  /** The endpoint as it may be shown. */
  label: string;
  /** The host name or address of an engine on another machine. */
  remoteHost?: string;
}

/** Requests beyond this many wait their turn, however many containers there are. */
const POOL = { ...KEEP_ALIVE, maxSockets: 32 };
/** The engine ignores the Host header of a request that comes over a socket. */
const SOCKET_URL = "http://docker";

export function openTransport({ host, tls }: Endpoint, env: Environment): Transport {
  const socketPath = /^(?:unix:\/\/|npipe:\/\/|(?=\/))(.+)/.exec(host)?.[1];
  if (socketPath) {
    const options = { ...POOL, socketPath };
    return { url: SOCKET_URL, label: host, agent: new Agent(options) };
  }

  // As tcp://, so that an explicit port 80 or 443 is not dropped as the scheme's default.
  const address = URL.parse(host.startsWith("ssh://") ? host : `tcp://${host.replace(/^(?:tcp|https?):\/\//, "")}`);
  if (!address?.hostname || !/^(?:(?:ssh|tcp|https?):\/\/|(?!.*:\/\/))/.test(host)) {
    const fix = "Write unix:///path/to/docker.sock, tcp://host:2376 or ssh://user@host.";
    throw new LabError("settings", `${host} is not the address of a Docker engine`, { fix });
  }
  const hostname = address.hostname.replace(/^\[|\]$/g, "");
  const remoteHost = isLoopback(hostname) ? undefined : hostname;
  if (address.protocol === "ssh:") {
    const label = `ssh://${address.username && `${address.username}@`}${address.host}`;
    return { url: SOCKET_URL, label, remoteHost, agent: new SshAgent(address, env) };
  }
  if (!address.port && !host.startsWith("http")) address.port = tls ? "2376" : "2375";
  return {
    url: address.href.replace(/^tcp/, tls ? "https" : "http"),
    label: `tcp://${address.host}${address.pathname}`,
    remoteHost,
    agent: tls ? tlsAgent(tls) : new Agent(POOL),
  };
}

function tlsAgent({ certPath, verifies }: NonNullable<Endpoint["tls"]>): Agent {
  const read = (name: string): Buffer | undefined =>
    certPath && existsSync(join(certPath, name)) ? readFileSync(join(certPath, name)) : undefined;
  try {
    const files = { ca: read("ca.pem"), cert: read("cert.pem"), key: read("key.pem") };
    return new TlsAgent({ ...POOL, ...files, rejectUnauthorized: verifies });
  } catch (error) {
    throw new LabError("settings", `Cannot read the certificates in ${certPath}: ${messageOf(error)}`);
  }
}

const ADVICE: [sign: RegExp, fix: string][] = [
  [
    /client certificate|alert (?:certificate required|bad certificate|unknown ca)/,
    "Check cert.pem and key.pem in DOCKER_CERT_PATH.",
  ],
  [
    /untrusted certificate: (?!certificate has expired)/,
    "Check ca.pem in DOCKER_CERT_PATH, and the name in DOCKER_HOST.",
  ],
  [/HTTP request to an HTTPS server/, "Set DOCKER_TLS_VERIFY=1 and DOCKER_CERT_PATH."],
  [/did not answer: permission denied/, "Run this server in the group that owns the socket."],
];

/** A failure to connect, with its fix in Docker's own terms. */
export function withAdvice(error: unknown): unknown {
  if (!isLabError(error)) return error;
  const fix = ADVICE.find(([sign]) => sign.test(error.message))?.[1];
  return fix ? new LabError(error.kind, error.message, { fix, cause: error }) : error;
}
