import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { LabError } from "../errors.js";
import { type Arguments, coerceArguments, validateArguments } from "../input/arguments.js";
import { signatureOf } from "../input/schema.js";
import type { CallOptions, Reply } from "../lab/call.js";
import { asCall } from "../lab/pipeline.js";
import { audit } from "../tools/audit.js";
import { argumentsIn, type Command, type Invocation, print, type SetupCommand } from "./command.js";

export const COMMANDS: Record<string, Command | SetupCommand> = {
  init: {
    usage: "init [print CLIENT ... | merge CLIENT ...]",
    about: "Write the settings, and add this server to claude-desktop, claude-code, cursor, vscode, continue or cline",
    setUp: async (invocation) => (await import("../setup/init.js")).init(invocation),
  },
  doctor: {
    usage: "doctor [SYSTEM ...] [--all]",
    about: "Test address, TLS, credentials and privileges; --all adds the commands for least-privilege accounts",
    setUp: async (invocation) => (await import("../setup/doctor.js")).doctor(invocation),
  },
  status: {
    usage: "status",
    about: "Print what is broken, and why",
    run: (invocation) =>
      callAndPrint(invocation, `${invocation.homelab.lab.prefix}_overview`, argumentsIn(invocation.words)),
  },
  tools: {
    usage: "tools [--all]",
    about: "List the tools that a client sees, or the whole catalogue",
    async run({ homelab, wantsAll }) {
      for (const entry of homelab.catalogue.values()) {
        if (entry.isListed || wantsAll) print(`${signatureOf(entry.name, entry.schema)}\n    ${entry.description}`);
      }
      return 0;
    },
  },
  call: {
    usage: "call TOOL [key=value ...] [--all]",
    about: "Run one tool; --all prints every page",
    run(invocation) {
      const [tool, ...pairs] = invocation.words;
      if (!tool) throw new LabError("input", "call needs a tool's name", { fix: '"tools --all" lists them.' });
      return callAndPrint(invocation, tool, argumentsIn(pairs));
    },
  },
  approve: {
    usage: "approve [PLAN]",
    about: "Show waiting plans, and approve or decline them",
    run: async (invocation) => (await import("./approve.js")).approve(invocation),
  },
  token: {
    usage: "token list | add NAME [systems=a,b] [writes=a,b] | rotate NAME | remove NAME",
    about: "Manage the named tokens of HTTP clients; a running server sees changes at once",
    run: async (invocation) => (await import("./token.js")).token(invocation),
  },
  audit: {
    usage: "audit [search=TEXT] [since=7d] [changes=true] [limit=30]",
    about: "Print the audit trail",
    run(invocation) {
      // Standalone servers have the command but not the tool.
      const { lab, catalogue } = invocation.homelab;
      const schema = z.object(audit.input);
      const args = validateArguments("audit", schema, coerceArguments("audit", schema, argumentsIn(invocation.words)));
      return printPages(invocation, (options) =>
        asCall(lab, catalogue, "audit", options, (call) => audit.run(args, call)),
      );
    },
  },
};

function callAndPrint(invocation: Invocation, tool: string, args: Arguments): Promise<number> {
  return printPages(invocation, (options) => invocation.homelab.call(tool, args, options));
}

async function printPages(
  { homelab, wantsAll }: Invocation,
  first: (options: CallOptions) => Promise<Reply>,
): Promise<number> {
  const options: CallOptions = {
    isPatient: true,
    // Pages live in this process, so a second command could not reach them.
    askForPage: () => (wantsAll ? "see below" : "repeat with --all"),
    onProgress: (message) => process.stderr.write(`${message}\n`),
  };
  let reply = await first(options);
  (reply.isError ? process.stderr : process.stdout).write(`${reply.text}\n`);
  if (reply.png) print(`The chart is in ${saveChart(reply.png)}`);
  const exitCode = reply.isError ? 1 : 0;
  while (wantsAll && reply.nextPage) {
    reply = await homelab.call(`${homelab.lab.prefix}_more`, { page: reply.nextPage }, options);
    print(reply.text);
  }
  return exitCode;
}

function saveChart(png: Buffer): string {
  const file = join(mkdtempSync(join(tmpdir(), "homelab-chart-")), "chart.png");
  writeFileSync(file, png);
  return file;
}
