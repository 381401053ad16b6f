import { clip, isLabError, LabError, messageOf, quote } from "@homelab/mcp-core";
import { ProtocolError, SdkHttpError, type Transport } from "@modelcontextprotocol/client";
import { ChildTransport } from "./child.js";
import { CUT_OFF } from "./http.js";

/** The server itself said no, so the connection is sound. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ProtocolError && !error.message.includes(CUT_OFF);
}

/** Only a failure with a status says that a request was not carried out. */
export function failureOf(name: string, error: unknown, transport: Transport): LabError {
  for (let cause = error; cause instanceof Error; cause = cause.cause) if (isLabError(cause)) return cause;
  if (isRefusal(error)) return new LabError("upstream", `${name} answered ${quote(messageOf(error), 500)}`);
  if (error instanceof SdkHttpError) {
    const { status, text } = error.data;
    const what =
      status < 400
        ? "redirects to another host, which was not followed"
        : `answered ${status}: ${quote(String(text ?? ""), 300)}`;
    return new LabError("upstream", `${name} ${what}`, { status });
  }
  const lastWords = transport instanceof ChildTransport ? transport.lastWords : undefined;
  return new LabError("unreachable", `${name} ${lastWords ?? `did not answer: ${clip(messageOf(error))}`}`);
}
