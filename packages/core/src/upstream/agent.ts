import { readFileSync } from "node:fs";
import { Agent } from "node:http";
import { Agent as TlsAgent, type RequestOptions } from "node:https";
import type { Duplex } from "node:stream";
import { connect, type ConnectionOptions } from "node:tls";
import { LabError, messageOf } from "../errors.js";
import type { HttpSettings } from "./settings.js";

/** Idle connections close before the usual proxy would close them under a request. */
export const KEEP_ALIVE = { keepAlive: true, timeout: 25_000 };

export function createAgent(url: URL, { caFile, fingerprint }: Pick<HttpSettings, "caFile" | "fingerprint">): Agent {
  if (url.protocol === "http:") {
    if (caFile ?? fingerprint)
      throw new LabError("settings", `A CA file or fingerprint is set, but ${url.origin} is not https`);
    return new Agent(KEEP_ALIVE);
  }
  if (fingerprint) return new PinnedAgent(fingerprint);
  return new TlsAgent({ ...KEEP_ALIVE, ca: caFile ? readCa(caFile) : undefined });
}

function readCa(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new LabError("settings", `Cannot read the CA file: ${messageOf(error)}`);
  }
}

/** Hands a connection over only once its certificate has matched, so nothing is sent to an impostor. */
class PinnedAgent extends TlsAgent {
  constructor(private readonly fingerprint: string) {
    super(KEEP_ALIVE);
  }

  override createConnection(options: RequestOptions, done?: (error: Error | null, socket: Duplex) => void): undefined {
    const socket = connect({ ...(options as ConnectionOptions), rejectUnauthorized: false });
    const fail = (error: Error): void => done?.(error, socket);
    const giveUp = (): void => void socket.destroy(new Error("the TLS handshake timed out"));
    socket.once("error", fail).once("timeout", giveUp);
    socket.once("secureConnect", () => {
      const seen = socket.getPeerCertificate().fingerprint256;
      if (digitsOf(seen) === digitsOf(this.fingerprint))
        return done?.(null, socket.off("error", fail).off("timeout", giveUp));
      const fix = "If it was replaced on purpose, update the fingerprint setting.";
      socket.destroy(
        new LabError("settings", `The certificate of ${options.host} is ${seen}, not the pinned one`, { fix }),
      );
    });
  }
}

function digitsOf(fingerprint: string): string {
  return fingerprint.replaceAll(":", "").slice(-64).toLowerCase();
}
