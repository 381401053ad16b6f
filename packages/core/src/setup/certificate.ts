import { once } from "node:events";
import { readFileSync } from "node:fs";
import { isIP } from "node:net";
import { connect } from "node:tls";

const LONGEST_HANDSHAKE = 5000;

export interface Certificate {
  /** SHA-256, in pairs parted by colons. */
  fingerprint: string;
  subject: string;
  issuer: string;
  expiresAt: number;
  /** Node's code for why it is not trusted. */
  distrust?: string;
}

/** Makes a TLS handshake and sends nothing else. */
export async function certificateOf(url: string, caFile?: string): Promise<Certificate> {
  const { hostname, port } = new URL(url);
  const host = hostname.replace(/^\[|\]$/g, "");
  const socket = connect({
    host,
    port: Number(port || 443),
    servername: isIP(host) ? undefined : host,
    ca: caFile ? readFileSync(caFile) : undefined,
    rejectUnauthorized: false,
    timeout: LONGEST_HANDSHAKE,
  });
  socket.once("timeout", () => socket.destroy(new Error("the TLS handshake timed out")));
  try {
    await once(socket, "secureConnect");
    const { fingerprint256, subject, issuer, valid_to } = socket.getPeerCertificate();
    return {
      fingerprint: fingerprint256,
      subject: String(subject?.CN ?? "no name"),
      issuer: String(issuer?.CN ?? issuer?.O ?? "no name"),
      expiresAt: Date.parse(valid_to),
      distrust: socket.authorized ? undefined : String(socket.authorizationError),
    };
  } finally {
    socket.destroy();
  }
}
