import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileSync } from "atomically";
import { Alias, type Document, isAlias, isMap, isNode, isScalar, parseDocument, Scalar, YAMLMap } from "yaml";
import { isRecord } from "../collections.js";
import type { Plugin } from "../plugin/plugin.js";
import { readYamlText, YAML_OPTIONS } from "../settings/file.js";
import { valueAt } from "./fields.js";
import { settingsSchemaOf } from "./json-schema.js";

const SCHEMA_FILE = "settings.schema.json";
const MODELINE = `# yaml-language-server: $schema=./${SCHEMA_FILE}`;

/** The settings file, edited so that its comments, anchors and order stay. It must already be known to parse. */
export class SettingsDocument {
  private readonly document: Document;

  constructor(
    readonly path: string,
    private readonly plugins: Plugin[],
  ) {
    this.document = parseDocument(existsSync(path) ? readYamlText(path) : "", YAML_OPTIONS);
  }

  get(keys: string[]): unknown {
    return valueAt(this.document.toJS(), keys);
  }

  /** Undefined removes the key. */
  set(keys: string[], value: unknown): void {
    if (JSON.stringify(this.get(keys)) === JSON.stringify(value)) return;
    const map = this.mapAt(keys.slice(0, -1));
    const key = keys.at(-1);
    if (value === undefined) return void map.delete(key);
    const node = this.document.createNode(value);
    // To an editor, a bare 007 would be a number.
    if (isScalar(node) && /^[\d.+-]/.test(String(value))) node.type = Scalar.QUOTE_DOUBLE;
    map.set(key, withCommentsOf(map.get(key, true), node));
  }

  /** Writes the file for its owner alone, and beside it the schema that its modeline names. */
  save(): void {
    this.mapAt([]);
    const text = this.document.toString({ lineWidth: 0, flowCollectionPadding: false });
    const hasModeline = /^#\s*yaml-language-server:/m.test(text);
    writeFileSync(this.path, hasModeline ? text : `${MODELINE}\n${text}`, { mode: 0o600 });
    const schema = join(dirname(this.path), SCHEMA_FILE);
    // A standalone server knows less than an aggregator that has written it.
    if (this.plugins.length > 1 || !existsSync(schema)) writeFileSync(schema, settingsSchemaOf(this.plugins));
  }

  /** Makes a map of whatever stands there: nothing, "off", or an alias, which it then merges in. */
  private mapAt(keys: string[]): YAMLMap {
    const present = this.document.getIn(keys, true);
    if (isMap(present)) return present;
    const map = withCommentsOf(present, new YAMLMap());
    if (isAlias(present) && isRecord(this.get(keys)))
      map.add(this.document.createPair("<<", new Alias(present.source)));
    if (keys.length === 0) this.document.contents = map;
    else this.mapAt(keys.slice(0, -1)).set(keys.at(-1), map);
    return map;
  }
}

function withCommentsOf<T extends object>(old: unknown, node: T): T {
  if (!isNode(old)) return node;
  const { comment, commentBefore } = old;
  return Object.assign(node, { comment, commentBefore, anchor: isAlias(old) ? undefined : old.anchor });
}
