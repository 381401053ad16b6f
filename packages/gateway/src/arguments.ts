import { clip, didYouMean, LabError, quote } from "@homelab/mcp-core";
import { parametersOf, propertiesOf, type Schema } from "./parameters.js";

type Arguments = Record<string, unknown>;

const NOT_TEXT = ["number", "integer", "boolean", "array", "object"];
const WAYS_TO_MORE_FIELDS = ["additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref"];
/** The validator also complains of every level above the one that is wrong. */
const ENCLOSING_COMPLAINT = /#[^;]*(?:does|did) not match schema\.; /g;

/** The arguments as given, but for "10" where only a number will do. A person is never asked about a malformed call. */
export async function checkArguments(given: Arguments, schema: Schema): Promise<Arguments> {
  const wrong = (message: string): LabError =>
    new LabError("input", message, { fix: `It takes (${clip(parametersOf(schema), 1000)}).` });
  const fields = new Map(propertiesOf(schema));
  const isClosed = "properties" in schema && !WAYS_TO_MORE_FIELDS.some((key) => schema[key]);
  const args = Object.entries(given).map(([name, value]) => {
    const field = fields.get(name);
    // Most servers would drop a mistyped dry_run without a word.
    if (!field && isClosed) throw wrong(`Unknown argument ${quote(name, 60)}.${didYouMean(name, [...fields.keys()])}`);
    return [name, typeof value === "string" && NOT_TEXT.includes(String(field?.type)) ? parseOrKeep(value) : value];
  });
  const read: Arguments = Object.fromEntries(args);
  const complaint = await complaintOf(read, schema);
  if (complaint) throw wrong(`The arguments do not fit: ${quote(complaint, 400)}`);
  return read;
}

async function complaintOf(args: Arguments, schema: Schema): Promise<string | undefined> {
  // This validator interprets a schema, where Ajv would compile a stranger's schema into code.
  const { CfWorkerJsonSchemaValidator } = await import("@modelcontextprotocol/client/validators/cf-worker");
  try {
    return new CfWorkerJsonSchemaValidator().getValidator(schema)(args).errorMessage?.replace(ENCLOSING_COMPLAINT, "");
  } catch {
    // A schema that cannot be read leaves the check to its server.
    return undefined;
  }
}

export function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
