import { execFileSync } from "node:child_process";
import type * as z from "zod";
import { isRecord } from "../collections.js";
import { LabError, messageOf } from "../errors.js";
import { coerce } from "../input/coerce.js";
import { didYouMean } from "../input/names.js";
import { type Shape, shapeOf } from "../input/schema.js";
import type { Environment } from "../plugin/plugin.js";
import { readText, resolvePath, type SettingsFile } from "./file.js";

export interface Origin {
  env: Environment;
  file: SettingsFile;
  /** Where these settings stand in the file. */
  path: string[];
  /** With a prefix, environment variables override the file. */
  envPrefix?: string;
  onSecret(value: string): void;
}

export function envNameOf(prefix: string, key: string): string {
  return `${prefix}_${key.replace(/[A-Z]/g, "_$&")}`.toUpperCase();
}

export interface Variable {
  name: string;
  /** The keys that lead to its setting. */
  path: string[];
  field: Shape;
}

/** The environment variable of each setting. A group marked with `env` has one for each of its own keys. */
export function variablesOf({ properties = {} }: Shape, prefix: string, group: string[] = []): Variable[] {
  return Object.entries(properties).flatMap(([key, field]) => {
    const path = [...group, key];
    return field.env ? variablesOf(field, field.env, path) : { name: envNameOf(prefix, key), path, field };
  });
}

export function isSetInEnv(schema: z.ZodObject, prefix: string, env: Environment): boolean {
  // Most systems are off, and working out all their variables would be a tenth of the start.
  const start = envNameOf(prefix, "");
  const maybe = Object.keys(env).some((name) => name.startsWith(start)) || Object.values(schema.shape).some(isGroup);
  return maybe && variablesOf(shapeOf(schema), prefix).some((variable) => valueInEnv(variable, env));
}

function isGroup(field: z.ZodType): boolean {
  const { innerType } = field.def as { innerType?: z.ZodType };
  return Boolean(field.meta()?.env) || (innerType !== undefined && isGroup(innerType));
}

/** Reads settings as people write them, and throws an error that names the place of a mistake. */
export function readValues<Schema extends z.ZodObject>(
  schema: Schema,
  given: Record<string, unknown>,
  origin: Origin,
): z.output<Schema> {
  const { env, envPrefix, file } = origin;
  const shape = shapeOf(schema);
  const variables = envPrefix ? variablesOf(shape, envPrefix) : [];
  const fromEnv = variables.filter((variable) => valueInEnv(variable, env));
  const mistake = (path: PropertyKey[], message: string): LabError => {
    const place = file.locate([...origin.path, ...path]);
    const variable = variableAt(path, String(path[0]) in given ? fromEnv : variables);
    const name = variable?.name ?? `${place ? `${place}, ` : ""}${[...origin.path, ...path].join(".")}`;
    return new LabError("settings", `${name}: ${message}`);
  };

  const read = (raw: unknown, field: Shape, path: PropertyKey[]): unknown => {
    const folder = variableAt(path, fromEnv) ? "." : file.folder;
    if (field.secret && isRecord(raw)) {
      try {
        return read(fetchSecret(raw, folder, env), field, path);
      } catch (error) {
        throw mistake(path, messageOf(error));
      }
    }
    if (typeof raw === "string" && /^\$\{\w+\}$/.test(raw) && typeof path.at(-1) === "string") {
      const own = variableAt(path, variables)?.name;
      const instead = field.secret ? "{file: PATH} or {command: [PROGRAM, ...]}" : "the value itself";
      throw mistake(path, `variables are not expanded. Write ${instead}${own ? `, or set ${own}` : ""}.`);
    }
    const value = field.type === "object" && typeof raw === "string" ? pairsIn(raw) : coerce(raw, field);
    if (typeof value === "string" && field.secret) origin.onSecret(value);
    if (typeof value === "string" && field.path) return resolvePath(value, folder, env);
    if (Array.isArray(value))
      return value.map((item, index) => read(item, field.items ?? {}, [...path, index]) ?? item);
    if (!isRecord(value) || field.type !== "object") return value;
    const entries = Object.entries(value).map(([key, inner]) => {
      const innerField = field.properties?.[key] ?? field.additionalProperties;
      if (!innerField)
        throw mistake([...path, key], `unknown key.${didYouMean(key, Object.keys(field.properties ?? {}))}`);
      return [key, read(inner, innerField === true ? {} : innerField, [...path, key])];
    });
    return Object.fromEntries(entries.filter(([, inner]) => inner !== undefined));
  };

  let merged: unknown = given;
  for (const variable of fromEnv) merged = withValueAt(variable.path, merged, valueInEnv(variable, env));
  // Settings are read once, so compiling a parser for them would only slow the start.
  const result = schema.safeParse(read(merged, shape, []), { jitless: true });
  if (result.success) return result.data;
  const [{ path = [], message = "" } = {}] = result.error.issues;
  if (path.length === 0) throw new LabError("settings", message);
  throw mistake(
    path,
    message.endsWith("received undefined") ? "must be set" : message.replace(/^Invalid (?:input|option): /, ""),
  );
}

export function valueInEnv({ name, field }: Variable, env: Environment): unknown {
  const file = field.secret ? env[`${name}_FILE`] : undefined;
  return env[name] || (file && { file });
}

function variableAt(path: PropertyKey[], variables: Variable[]): Variable | undefined {
  return variables.find((variable) => variable.path.every((key, depth) => key === path[depth]));
}

function withValueAt([key, ...rest]: string[], settings: unknown, value: unknown): unknown {
  if (key === undefined) return value;
  const others = isRecord(settings) ? settings : {};
  return { ...others, [key]: withValueAt(rest, others[key], value) };
}

/** A map in one variable: JSON, or `name=value` or `Name: value` pairs parted by commas or lines. */
function pairsIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const pairs = text
      .split(/[,\n](?=\s*[\w-]+\s*[=:])/)
      .map((pair) => /^\s*([\w-]+)\s*[=:]\s*(.*)/.exec(pair)?.slice(1));
    return pairs.includes(undefined) ? text.trim() || undefined : Object.fromEntries(pairs as string[][]);
  }
}

function fetchSecret({ file, command }: Record<string, unknown>, folder: string, env: Environment): string {
  let secret: string;
  if (typeof file === "string") {
    secret = readText(resolvePath(file, folder, env));
  } else if (Array.isArray(command) && command.length > 0) {
    const [program = "", ...args] = command.map(String);
    secret = execFileSync(program, args, {
      cwd: folder,
      env,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe"],
      timeout: 30_000,
    });
  } else {
    throw new Error("give the secret itself, {file: PATH} or {command: [PROGRAM, ARGUMENT, ...]}");
  }
  if (secret.trim() === "") throw new Error(`the ${file ? "file" : "command's output"} is empty`);
  return secret.trim();
}
