import { isRecord } from "../collections.js";
import { coerce } from "../input/coerce.js";
import { type Shape, shapeOf } from "../input/schema.js";
import { type Environment, type Plugin, prefixOf } from "../plugin/plugin.js";
import { resolvePath } from "../settings/file.js";
import { instanceSchemaOf } from "../settings/systems.js";
import { valueInEnv, type Variable, variablesOf } from "../settings/values.js";

export function valueAt(data: unknown, path: string[]): unknown {
  return path.reduce((value, key) => (isRecord(value) ? value[key] : undefined), data);
}

/** Every secret among some settings' values. */
export function secretsIn(value: unknown, shape: Shape | boolean | undefined): string[] {
  if (typeof shape !== "object") return [];
  if (typeof value === "string") return shape.secret ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => secretsIn(item, shape.items));
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    secretsIn(inner, shape.properties?.[key] ?? shape.additionalProperties),
  );
}

/** The same settings with every path made absolute, so that they mean the same from any folder. */
export function withAbsolutePaths(
  value: unknown,
  shape: Shape | boolean | undefined,
  resolve: (path: string) => string,
): unknown {
  if (typeof shape !== "object") return value;
  const inner = (item: unknown, itemShape: Shape | boolean | undefined): unknown =>
    withAbsolutePaths(item, itemShape, resolve);
  if (shape.items?.path && typeof value === "string") return inner(coerce(value, shape), shape);
  if (typeof value === "string") return shape.path ? resolve(value) : value;
  if (Array.isArray(value)) return value.map((item) => inner(item, shape.items));
  if (!isRecord(value)) return value;
  if (shape.secret) return typeof value.file === "string" ? { file: resolve(value.file) } : value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      inner(item, shape.properties?.[key] ?? shape.additionalProperties),
    ]),
  );
}

/** The variables of a plugin that this environment sets, each with its value as the settings file would hold it. */
export function setInEnv(plugin: Plugin, env: Environment): (Variable & { value: unknown })[] {
  return variablesOf(shapeOf(instanceSchemaOf(plugin)), prefixOf(plugin)).flatMap((variable) => {
    const given = valueInEnv(variable, env);
    const value = withAbsolutePaths(given, variable.field, (path) => resolvePath(path, ".", env));
    return given ? { ...variable, value } : [];
  });
}
