import { type Shape, shapeOf } from "../input/schema.js";
import type { Plugin } from "../plugin/plugin.js";
import { serverSettings } from "../settings/server.js";
import { instanceSchemaOf } from "../settings/systems.js";

type Schema = Record<string, unknown>;

const SECRET = {
  type: ["string", "number", "object", "null"],
  properties: {
    file: { type: "string", description: "A file that holds the secret" },
    command: { type: "array", minItems: 1, description: "A program and its arguments, which print the secret" },
  },
  additionalProperties: false,
};

/** The settings file's schema for editors. A standalone server shares the file, so it lets other systems pass. */
export function settingsSchemaOf(plugins: Plugin[]): string {
  const server = asWritten(shapeOf(serverSettings));
  const systems = {
    description: "Each system's settings, or off",
    type: ["object", "null"],
    properties: Object.fromEntries(plugins.map(({ id }) => [id, { $ref: `#/definitions/${id}` }])),
  };
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Homelab MCP settings",
    ...server,
    properties: { ...(server.properties as Schema), systems },
    patternProperties: { "^x-": { description: "Ignored; a place for YAML anchors" } },
    // Systems that are not known here can only come from plugins.
    ...(plugins.length > 1 && {
      anyOf: [
        { properties: { systems: { propertyNames: { enum: plugins.map(({ id }) => id) } } } },
        { required: ["plugins"] },
      ],
    }),
    definitions: {
      _secret: SECRET,
      ...Object.fromEntries(plugins.map((plugin) => [plugin.id, systemSchemaOf(plugin)])),
    },
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}

function systemSchemaOf(plugin: Plugin): Schema {
  const own = asWritten(shapeOf(instanceSchemaOf(plugin)));
  const instances = {
    description: "Several of this system, by name. Keys beside this one hold for all",
    type: "object",
    additionalProperties: { $ref: `#/definitions/${plugin.id}` },
  };
  return {
    ...own,
    description: plugin.title,
    type: ["object", "string", "boolean", "null"],
    pattern: "^(on|off|yes|no|true|false)$",
    properties: { ...(own.properties as Schema), instances },
  };
}

/** As lenient as the reader: nothing is required, since a variable may give it, and a list may be one text. */
function asWritten(shape: Shape): Schema {
  const { type, description, properties, additionalProperties: others, items, minimum } = shape;
  if (shape.secret) return { description, allOf: [{ $ref: "#/definitions/_secret" }] };
  const common = { description, default: shape.default };
  if (shape.enum) return { ...common, enum: [...shape.enum, null] };
  switch (type) {
    case undefined:
      return common;
    case "object":
      return {
        ...common,
        type: ["object", "null"],
        properties:
          properties && Object.fromEntries(Object.entries(properties).map(([key, field]) => [key, asWritten(field)])),
        additionalProperties: typeof others === "object" ? asWritten(others) : (others ?? false),
      };
    case "array":
      return { ...common, type: ["array", "string", "number", "null"], items: items && asWritten(items) };
    case "string":
      return { ...common, type: ["string", "number", "boolean", "null"] };
    case "boolean":
      return { ...common, enum: [true, false, "yes", "no", "on", "off", null] };
    default:
      return { ...common, type: [type, "null"], minimum: stated(minimum), maximum: stated(shape.maximum) };
  }
}

function stated(bound?: number): number | undefined {
  return bound !== undefined && Math.abs(bound) < Number.MAX_SAFE_INTEGER ? bound : undefined;
}
