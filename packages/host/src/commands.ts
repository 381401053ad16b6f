import {
  type Answer,
  didYouMean,
  findOne,
  isRecord,
  isSecretName,
  LabError,
  maskSecrets,
  redact,
} from "@homelab/mcp-core";
import type { Hosts } from "./client.js";
import type { Machine } from "./machine.js";
import { type Command, type CommandArgument, PLACEHOLDER } from "./settings.js";
import { plain, sh, TIMED_OUT } from "./shell/script.js";

/** A named command with its arguments filled in. */
export interface Invocation {
  name: string;
  command: Command;
  words: string[];
  /** The chosen hosts that it may run on. */
  machines: Machine[];
}

const LINES_SHOWN = 60;

export function prepare(client: Hosts, request: { name: string; host?: string; args?: string }): Invocation {
  const [name, command] = findOne(request.name, Object.entries(client.settings.commands), {
    what: "command",
    names: ([key]) => [key],
  });
  const machines = client.choose(request.host).filter((machine) => command.hosts?.includes(machine.name) ?? true);
  if (machines.length === 0) throw new LabError("refused", `${name} runs only on ${command.hosts?.join(", ")}`);
  const values = valuesOf(name, command, request.args);
  const words = command.run.map((template, index) => {
    const word = template.replace(PLACEHOLDER, (_, key: string) => values.get(key) ?? "");
    const isDeclared = Object.values(command.args).some(({ choices }) => choices?.includes(word));
    const becameOption = word.startsWith("-") && !template.startsWith("-") && !isDeclared;
    if (becameOption && !command.run.slice(0, index).includes("--"))
      throw new LabError("input", `${template} may not start with "-": ${command.run[0]} would read it as an option`);
    return word;
  });
  return { name, command, words, machines };
}

function valuesOf(name: string, command: Command, json = "{}"): Map<string, string> {
  const given = parseObject(json);
  const declared = Object.keys(command.args);
  const unknown = Object.keys(given).find((key) => !declared.includes(key));
  if (unknown)
    throw new LabError("input", `${name} has no argument ${unknown}.${didYouMean(unknown, declared)}`, {
      fix: `It takes: ${signatureOf(command) || "nothing"}.`,
    });
  const entries = Object.entries(command.args).map(([key, argument]): [string, string] => {
    const value = given[key] ?? argument.default;
    if (isSecretName(key)) maskSecrets([String(value)]);
    if (value === undefined || typeof value === "object" || !fits(String(value), argument))
      throw new LabError("input", `${name} needs ${key}: ${typeOf(argument)}`);
    return [key, String(value)];
  });
  return new Map(entries);
}

function parseObject(json: string): Record<string, unknown> {
  try {
    const parsed: unknown = JSON.parse(json);
    if (isRecord(parsed)) return parsed;
  } catch {
    // Reported below, like JSON that is not an object.
  }
  throw new LabError("input", 'args must be a JSON object, such as {"pool":"tank"}');
}

function fits(value: string, { type, choices, pattern, min = -Infinity, max = Infinity }: CommandArgument): boolean {
  if (type === "boolean") return value === "true" || value === "false";
  if (type === "integer") return /^-?\d{1,15}$/.test(value) && Number(value) >= min && Number(value) <= max;
  // An empty value would turn /srv/{folder} into /srv/, and .. would lead out of it.
  if (!/^\P{Cc}{1,1000}$/u.test(value) || value.split("/").includes("..")) return false;
  return (choices?.includes(value) ?? true) && (!pattern || new RegExp(`^(?:${pattern})$`).test(value));
}

function typeOf({ type, choices, pattern, min, max }: CommandArgument): string {
  if (type === "integer") return min === undefined && max === undefined ? type : `integer ${min ?? ""}..${max ?? ""}`;
  if (type === "boolean") return type;
  if (choices) return `one of ${choices.join(", ")}`;
  return pattern ? `text matching ${pattern}` : "one line of text, without ../";
}

export function signatureOf({ args }: Command): string {
  const parts = Object.entries(args).map(([key, argument]) => {
    const notes = [typeOf(argument), argument.default && `default ${argument.default}`, argument.description];
    return `${key} (${notes.filter(Boolean).join("; ")})`;
  });
  return parts.join(", ");
}

export async function execute(
  machine: Machine,
  { name, command, words }: Invocation,
): Promise<Answer & { failed: boolean }> {
  // timeout ends it on the host, where losing the connection would not.
  const { namedCommand: output } = await machine.ask({
    namedCommand: plain(sh`timeout ${command.timeout} ${words} 2>&1`),
  });
  const { exitCode = 0 } = output;
  const lines = redact(output.lines.join("\n")).split("\n");
  const earlier = lines.slice(0, -LINES_SHOWN);
  const ending = TIMED_OUT.includes(exitCode)
    ? `was stopped (its limit is ${command.timeout}s)`
    : `exited with ${exitCode}`;
  return {
    summary: `${name} on ${machine.name} ${ending}${output.lines.length === 0 ? " and printed nothing" : ""}.`,
    sections: [{ title: earlier.length > 0 ? "End of output" : "Output", quoted: lines.slice(-LINES_SHOWN) }],
    more:
      earlier.length > 0
        ? { what: `${earlier.length} earlier lines`, sections: () => [{ quoted: earlier }] }
        : undefined,
    failed: exitCode !== 0,
  };
}
