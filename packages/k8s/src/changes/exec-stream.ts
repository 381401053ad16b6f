import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { clip, currentScope, LabError } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";

export interface Execution {
  /** Standard output and error, in the order of arrival. */
  output: string;
  ending: { exitCode: number } | { failure: string } | { cutBy: "time" | "size" };
}

interface Status {
  status?: string;
  message?: string;
  details?: { causes?: { reason?: string; message?: string }[] };
}

/** The first byte of a message is its channel: 1 and 2 are the output, and 3 the final status. */
const STATUS_CHANNEL = 3;
export const EXEC_PROTOCOL = "v4.channel.k8s.io";
export const MOST_OUTPUT = 256 * 1024;

/** Runs a command through a pod's exec WebSocket, with no input and no terminal. */
export async function execute(
  client: Cluster,
  podPath: string,
  { container, command, seconds }: { container: string; command: string[]; seconds: number },
): Promise<Execution> {
  const [{ default: WebSocket }, handshake] = await Promise.all([import("ws"), client.http.handshake()]);
  const query = new URLSearchParams({ container, stdout: "true", stderr: "true" });
  for (const word of command) query.append("command", word);
  const socket = new WebSocket(`${client.http.url}${podPath}/exec?${query}`, EXEC_PROTOCOL, handshake);
  const output: Buffer[] = [];
  let size = 0;
  // Not AbortSignal.timeout: inside AbortSignal.any, Node 20 may collect it before it fires.
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), seconds * 1000);
  const stop = AbortSignal.any([currentScope().signal, timeUp.signal]);
  const ending = await new Promise<Execution["ending"]>((resolve, reject) => {
    const lose = (why: string): void => reject(new LabError("unreachable", `The connection to the pod ${why}`));
    stop.addEventListener("abort", () =>
      socket.readyState === WebSocket.OPEN ? resolve({ cutBy: "time" }) : lose("did not open in time"),
    );
    socket.on("error", ({ message }) => lose(`failed: ${message}`));
    socket.on("close", () => lose("closed before the command ended"));
    socket.on("unexpected-response", (_, response) => void refusalIn(response).then(reject));
    socket.on("message", (message: Buffer) => {
      const content = message.subarray(1);
      if (content.length === 0 || size > MOST_OUTPUT) return;
      if (message[0] === STATUS_CHANNEL) return resolve(endingIn(content.toString()));
      output.push(content);
      size += content.length;
      if (size > MOST_OUTPUT) resolve({ cutBy: "size" });
    });
  }).finally(() => {
    clearTimeout(timer);
    socket.terminate();
  });
  const text = Buffer.concat(output).toString();
  // A line that was cut could end in half a secret, which no mask would match.
  return { output: "cutBy" in ending ? text.slice(0, text.lastIndexOf("\n") + 1) : text, ending };
}

function endingIn(text: string): Execution["ending"] {
  try {
    const { status, message = "", details }: Status = JSON.parse(text);
    if (status === "Success") return { exitCode: 0 };
    const exit = details?.causes?.find(({ reason }) => reason === "ExitCode");
    return exit ? { exitCode: Number(exit.message) } : { failure: message };
  } catch {
    return { failure: text };
  }
}

async function refusalIn(response: IncomingMessage): Promise<LabError> {
  const { message = response.statusMessage ?? "" } = ((await json(response).catch(() => undefined)) ?? {}) as Status;
  const status = response.statusCode;
  return new LabError("upstream", `Kubernetes answered ${status}: ${clip(message, 400)}`, { status });
}
