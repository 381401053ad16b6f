import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Homelab } from "../lab/homelab.js";
import { createMcpServer, type ServerIdentity } from "./server.js";

/** Serves until the client closes its end, or a signal asks us to stop. */
export async function serveOverStdio(homelab: Homelab, identity: ServerIdentity): Promise<void> {
  const handle = serveStdio(({ era }) => createMcpServer(homelab, identity, { era }), {
    onerror: (error) => homelab.lab.log("warn", error.message),
  });
  await new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    process.once("SIGINT", resolve).once("SIGTERM", resolve);
  });
  await handle.close();
}
