import { type Shape, shapeOf } from "../input/schema.js";
import type { Plugin } from "../plugin/plugin.js";

/** What init sets up in one go: a system, or one app of a system whose apps each have a group of settings. */
export interface Subject {
  plugin: Plugin;
  title: string;
  /** The keys that lead to it in the settings file. */
  path: string[];
  shape: Shape;
}

export interface Question {
  key: string;
  field: Shape;
  isRequired: boolean;
  /** It is not asked once this other setting has a value. */
  unless?: string;
  /** It is asked only if this other setting has a value. */
  onlyWith?: string;
}

export function subjectsOf(plugin: Plugin): Subject[] {
  const shape = shapeOf(plugin.settings);
  const path = ["systems", plugin.id];
  const groups = Object.entries(shape.properties ?? {})
    .filter(([, field]) => field.env)
    .map(([key, field]) => ({ plugin, title: field.description ?? key, path: [...path, key], shape: field }));
  const subjects = groups.length > 0 ? groups : [{ plugin, title: plugin.title, path, shape }];
  return subjects.filter((subject) => !plugin.isCompanion && questionsFor(subject).length > 0);
}

/** The required settings, or else the first; then the usual credentials, where a URL or a password goes with them. */
export function questionsFor({ shape: { properties = {}, required = [] } }: Subject): Question[] {
  const keys = Object.keys(properties);
  if (required.length === 0 && keys[0]?.endsWith("Url")) return alternatives(properties);
  const main = required.length > 0 ? required : keys.slice(0, 1);
  const credentials = [
    { key: "token", onlyWith: "url" },
    { key: "username", onlyWith: "url", unless: "token" },
    { key: "password", onlyWith: properties.username && "username", unless: "token" },
  ].filter(({ key }) => !main.includes(key));
  return [...main.map((key) => ({ key })), ...credentials].flatMap((question) => {
    const field = properties[question.key];
    const isTypable = field && (field.items ?? field).type !== "object";
    return isTypable ? { ...question, field, isRequired: main.includes(question.key) } : [];
  });
}

/** Of several addresses, such as slackUrl and ntfyUrl, any one will do. */
function alternatives(properties: Record<string, Shape>): Question[] {
  return Object.entries(properties)
    .filter(([key]) => /(?:Url|Token)$/.test(key))
    .map(([key, field]) => ({
      key,
      field,
      isRequired: false,
      onlyWith: key.endsWith("Token") ? key.replace(/Token$/, "Url") : undefined,
    }));
}
