// node stdio.mjs SDK [stubborn|strict]
import { spawn } from "node:child_process";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { buildServer, newState } from "./tools.mjs";

const [sdk, quirk] = process.argv.slice(2);
const state = newState();
process.stdout.write('Starting up\n{"level":"info"}\n');
if (quirk === "stubborn") {
  // It ignores the end of its input and SIGTERM, and so does a child of its own.
  const stay = "process.on('SIGTERM', () => {}); setTimeout(() => process.exit(), 120_000)";
  state.helper = spawn(process.execPath, ["-e", stay], { stdio: "ignore" }).pid;
  process.on("SIGTERM", () => {});
  setTimeout(() => process.exit(), 120_000);
}
if (quirk === "strict") process.stdin.on("data", (chunk) => chunk.includes("server/discover") && process.exit(1));
if (sdk === "1.x") await buildServer(sdk, state).connect(new StdioServerTransport());
else serveStdio(() => buildServer(sdk, state), { legacy: "reject" });
