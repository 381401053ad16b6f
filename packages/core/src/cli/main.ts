import { parseArgs } from "node:util";
import { explain, LabError } from "../errors.js";
import { serveOverHttp } from "../http/lazy.js";
import { didYouMean } from "../input/names.js";
import { shapeOf } from "../input/schema.js";
import { createHomelab, createUnchecked } from "../lab/homelab.js";
import type { ServerIdentity } from "../mcp/server.js";
import { type Plugin, prefixOf } from "../plugin/plugin.js";
import { withOwnPlugins } from "../settings/own-plugins.js";
import { envNameOf } from "../settings/values.js";
import { print } from "./command.js";
import { COMMANDS } from "./commands.js";

export interface Program extends ServerIdentity {
  plugins: Plugin[];
}

const OPTIONS = {
  http: { type: "string" },
  demo: { type: "boolean" },
  "demo-data": { type: "string" },
  all: { type: "boolean" },
  "list-tools": { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

/** The whole of a bin: with no arguments it serves MCP over stdio. */
export async function runCli(program: Program, argv = process.argv.slice(2)): Promise<void> {
  // A reader such as head may close the pipe early.
  process.stdout.on("error", () => {});
  try {
    process.exitCode = await run(program, argv);
  } catch (error) {
    process.stderr.write(`${program.name}: ${explain(error)}\n`);
    process.exitCode = 2;
  }
}

async function run(program: Program, argv: string[]): Promise<number> {
  const { name, version, plugins } = program;
  const flags = plugins.flatMap((plugin) => (plugin.flags ?? []).map((key) => ({ key, plugin })));
  const options = { ...Object.fromEntries(flags.map(({ key }) => [key, { type: "string" as const }])), ...OPTIONS };
  const { values, positionals } = parseArgs({ args: argv, options, allowPositionals: true });
  const [commandName = values["list-tools"] ? "tools" : undefined, ...words] = positionals;
  if (values.version || values.help || commandName === "help") {
    print(values.version ? version : helpFor(name, flags));
    return 0;
  }
  const command = commandName && Object.hasOwn(COMMANDS, commandName) ? COMMANDS[commandName] : undefined;
  if (commandName && !command) {
    throw new LabError(
      "input",
      `No command named ${commandName}.${didYouMean(commandName, Object.keys(COMMANDS)) || " See --help."}`,
    );
  }

  const env = { ...process.env };
  for (const { key, plugin } of flags) {
    const value = (values as Record<string, unknown>)[key];
    if (typeof value === "string") env[envNameOf(prefixOf(plugin), key)] = value;
  }
  const { demo, "demo-data": demoData } = values;
  const labOptions = { plugins: await withOwnPlugins(plugins, env, Boolean(demo || demoData)), env, demo, demoData };
  const wantsAll = values.all ?? false;
  if (command && "setUp" in command) return command.setUp({ name, version, options: labOptions, words, wantsAll });
  const isOverStdio = !command && values.http === undefined;
  const homelab = await (isOverStdio ? createUnchecked : createHomelab)(labOptions);
  try {
    if (command) return await command.run({ homelab, words, wantsAll });
    if (values.http === undefined) {
      await (await import("../mcp/stdio.js")).serveOverStdio(homelab, { name, version });
      return 0;
    }
    const service = await serveOverHttp(homelab, { name, version }, values.http);
    process.stderr.write(service.notes.map((note) => `${note}\n`).join(""));
    await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
    await service.close();
    return 0;
  } finally {
    await homelab.close();
  }
}

function helpFor(name: string, flags: { key: string; plugin: Plugin }[]): string {
  const entry = (usage: string, about = ""): string => `  ${usage}\n      ${about}`;
  return [
    `Usage: ${name} [COMMAND] [OPTIONS]`,
    "With no command, it serves MCP over stdio.",
    "\nCommands:",
    ...Object.values(COMMANDS).map(({ usage, about }) => entry(usage, about)),
    "\nOptions:",
    entry("--http [HOST:]PORT", "Serve MCP, the page and metrics over HTTP; on loopback unless HOST is given"),
    entry("--demo", "Use an invented lab instead of yours"),
    entry("--demo-data FILE", "Use a saved cluster as the demo: the output of kubectl get -o json"),
    ...flags.map(({ key, plugin }) => entry(`--${key} VALUE`, shapeOf(plugin.settings).properties?.[key]?.description)),
    entry("--list-tools", "The same as the tools command"),
    "  --help, --version",
    "\nSettings come from the environment and from the YAML file that HOMELAB_CONFIG names",
    "(default ~/.config/homelab-mcp/config.yaml). Nothing can be changed until HOMELAB_WRITES is set.",
  ].join("\n");
}
