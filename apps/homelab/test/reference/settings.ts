import type { Plugin } from "@homelab/mcp-core";
import { type Shape, shapeOf } from "../../../../packages/core/src/input/schema.js";
import { prefixOf } from "../../../../packages/core/src/plugin/plugin.js";
import { serverSettings } from "../../../../packages/core/src/settings/server.js";
import { instanceSchemaOf } from "../../../../packages/core/src/settings/systems.js";
import { variablesOf } from "../../../../packages/core/src/settings/values.js";
import { code, contents, defaultOf, plain, table, typeOf } from "./markdown.js";

export async function settingsReference(plugins: Plugin[]): Promise<string> {
  const systems = plugins.map(async (plugin) => {
    const commands = (await plugin.check?.())?.leastPrivilege;
    return [
      `## ${plugin.title}`,
      `Under ${code(`systems.${plugin.id}`)}.`,
      tableOf(shapeOf(instanceSchemaOf(plugin)), prefixOf(plugin)),
      ...(commands ? [`### A least-privilege account for ${plugin.title}`, `\`\`\`sh\n${commands}\n\`\`\``] : []),
    ];
  });
  return [
    contents(["The server", ...plugins.map(({ title }) => title)]),
    "## The server",
    "At the top level of the file.",
    tableOf(shapeOf(serverSettings), "HOMELAB"),
    ...(await Promise.all(systems)).flat(),
  ].join("\n\n");
}

function tableOf(shape: Shape, prefix: string): string {
  const variables = new Map(variablesOf(shape, prefix).map(({ path, name }) => [path.join("."), code(name)]));
  const rowsOf = ({ properties = {}, required = [] }: Shape, above: string): string[][] =>
    Object.entries(properties).flatMap(([key, field]) => {
      const path = above + key;
      const fallback = required.includes(key) ? "required" : defaultOf(field);
      const row = [code(path), variables.get(path) ?? "", typeOf(field), fallback, plain(field.description)];
      const named = typeof field.additionalProperties === "object" ? field.additionalProperties : {};
      return [
        row,
        ...rowsOf(field, `${path}.`),
        ...rowsOf(named, `${path}.NAME.`),
        ...rowsOf(field.items ?? {}, `${path}[].`),
      ];
    });
  return table(["Key", "Variable", "Type", "Default", "Meaning"], rowsOf(shape, ""));
}
