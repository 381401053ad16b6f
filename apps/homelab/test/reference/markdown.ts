import type { Shape } from "../../../../packages/core/src/input/schema.js";

export const code = (text: string) => `\`${text}\``;

/** Text from a definition, where < and * are not markup. */
export const plain = (text = "") => text.replace(/`[^`]*`|[<*]/g, (found) => (found.length > 1 ? found : `\\${found}`));

export function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]) =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replaceAll("\n", " ")).join(" | ")} |`;
  return [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}

export function typeOf(field: Shape): string {
  if (field.secret) return "secret";
  if (field.path) return "path";
  if (field.enum) return field.enum.map(code).join(", ");
  if (field.items) return `list of ${typeOf(field.items)}`;
  if (typeof field.additionalProperties === "object" && !field.properties)
    return `map of ${typeOf(field.additionalProperties)}`;
  return { string: "text", object: "group" }[field.type ?? "string"] ?? String(field.type);
}

export function defaultOf({ default: value }: Shape): string {
  const isEmpty = value === undefined || (typeof value === "object" && Object.keys(value ?? {}).length === 0);
  return isEmpty ? "" : code([value].flat().join(", "));
}

export function contents(titles: string[]): string {
  const anchorOf = (title: string) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  return titles.map((title) => `[${title}](#${anchorOf(title)})`).join(" · ");
}
