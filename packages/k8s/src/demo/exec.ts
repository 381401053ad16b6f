import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import type { KnownKinds, Pod } from "../model/types.js";
import { allOf } from "./controllers.js";
import { addressOf } from "./server.js";
import type { Store } from "./store.js";

export type Upgrade = (request: IncomingMessage, socket: Duplex, head: Buffer) => void;

const [OUTPUT, STATUS] = ["\u0001", "\u0003"];

/** A pod's exec endpoint. Nothing is run: its containers know echo, env, hostname and false. */
export function execServer(store: Store): Upgrade {
  const sockets = new WebSocketServer({ noServer: true });
  return (request, socket, head) => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://demo");
    const { kind, name = "", namespace, subresource } = addressOf(store, pathname) ?? {};
    const pod = kind && subresource === "exec" && (store.get(kind, name, namespace) as Pod | undefined);
    if (!pod || store.isSnapshot) return void socket.end("HTTP/1.1 404 Not Found\r\n\r\n");
    if (store.lostNodes.has(pod.spec?.nodeName ?? ""))
      return void socket.end("HTTP/1.1 500 No route to the node\r\n\r\n");
    sockets.handleUpgrade(request, socket, head, (client) => {
      const [program = "", ...words] = searchParams.getAll("command");
      const outputs = new Map([
        ["echo", words.join(" ")],
        ["env", environmentOf(store, pod).join("\n")],
        ["hostname", name],
      ]);
      if (outputs.has(program)) client.send(Buffer.from(`${OUTPUT}${outputs.get(program)}\n`));
      client.send(
        Buffer.from(STATUS + JSON.stringify(outputs.has(program) ? { status: "Success" } : failureOf(program))),
      );
      client.close();
    });
  };
}

function failureOf(program: string): object {
  return program === "false"
    ? { status: "Failure", details: { causes: [{ reason: "ExitCode", message: "1" }] } }
    : { status: "Failure", message: `exec: "${program}": executable file not found in $PATH` };
}

function environmentOf(store: Store, { metadata, spec }: Pod): string[] {
  const secrets: KnownKinds["Secret"][] = allOf(store, "Secret", metadata.namespace);
  const variables = (spec?.containers[0]?.env ?? []).map(({ name, value, valueFrom }) => {
    const source = valueFrom?.secretKeyRef;
    const encoded = secrets.find((secret) => secret.metadata.name === source?.name)?.data?.[source?.key ?? ""];
    return `${name}=${value ?? Buffer.from(encoded ?? "", "base64").toString()}`;
  });
  return [`HOSTNAME=${metadata.name}`, ...variables];
}
