import { hideSecrets, isRecord, isSecretName, mapValues, MASK, maskSecrets } from "@homelab/mcp-core";
import type { Change, PlanData } from "./plan.js";
import type { State } from "./state.js";

/** Names that hold a secret although core's rule, which looks at a name's end, does not see it. */
const SECRET_NAME = /^(?:result|b64_(?:std|url)|hex|key)$|private_key|pre_?shared|kube_?config(?:_raw)?$|client_key/i;
/** Attributes that carry a whole file, manifest or script, which providers seldom mark. */
const PAYLOAD =
  /^(?:(?:string_|binary_|user_|custom_)?data|content|rendered|values|yaml_body|response_body|script|inline)(?:_base64|_parsed|_json)?$/i;
const UUID = /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi;
const LONGEST_PLAIN_TEXT = 200;

/**
 * The secrets of one state or plan. A value that is marked sensitive in one place is often copied, unmarked, to
 * another, so all are collected before anything is shown.
 */
export class Secrets {
  private readonly known = new Set<string>();

  static inState(state: State): Secrets {
    return new Secrets().addState(state).maskedInAnswers();
  }

  static inPlan(plan: PlanData): Secrets {
    const secrets = new Secrets();
    if (plan.prior_state) secrets.addState(plan.prior_state);
    for (const { change } of [...plan.resource_changes, ...plan.resource_drift]) secrets.addChange(change, "");
    for (const [name, change] of Object.entries(plan.output_changes)) secrets.addChange(change, name);
    const declared = plan.configuration?.root_module?.variables;
    for (const [name, { value }] of Object.entries(plan.variables))
      secrets.add(value, declared?.[name]?.sensitive, name);
    return secrets.maskedInAnswers();
  }

  /** A copy with the same shape and no secrets. `marks` mirror the value, with true where it is sensitive. */
  hide(value: unknown, ...marks: unknown[]): unknown {
    return this.hideWithin(hideSecrets(value), marks, "");
  }

  private hideWithin(value: unknown, marks: unknown[], name: string): unknown {
    if (value == null || value === "") return value;
    // Even the keys of a sensitive map may be secret.
    if (marks.includes(true)) return MASK;
    if (typeof value === "boolean") return value;
    if (isSecretAttribute(name) || PAYLOAD.test(name)) return maskLeaves(value);
    const inner = (key: string | number): unknown[] => marks.map((mark) => markAt(mark, key));
    if (Array.isArray(value)) return value.map((item, index) => this.hideWithin(item, inner(index), name));
    if (isRecord(value)) return mapValues(value, (field, key) => this.hideWithin(field, inner(key), key));
    const text = String(value);
    return this.known.has(text) || (typeof value === "string" && isOpaque(text)) ? MASK : value;
  }

  private addState({ resources, dataSources, outputs }: State): this {
    for (const { values, sensitive_values } of [...resources, ...dataSources]) this.add(values, sensitive_values, "");
    for (const [name, { value, sensitive }] of Object.entries(outputs)) this.add(value, sensitive, name);
    return this;
  }

  private addChange({ before, after, before_sensitive, after_sensitive }: Change, name: string): void {
    this.add(before, before_sensitive, name);
    this.add(after, after_sensitive, name);
  }

  private add(value: unknown, marks: unknown, name: string): void {
    if (Array.isArray(value)) value.forEach((item, index) => this.add(item, markAt(marks, index), name));
    else if (isRecord(value))
      for (const [key, field] of Object.entries(value)) this.add(field, markAt(marks, key), key);
    else if (marks === true || (name !== "key" && isSecretAttribute(name))) {
      // A small number or a flag would match values that have nothing to do with it.
      if (typeof value === "string" || (typeof value === "number" && value > 999)) this.known.add(String(value));
    }
  }

  private maskedInAnswers(): this {
    maskSecrets(this.known);
    return this;
  }
}

export function markAt(marks: unknown, key: string | number): unknown {
  return typeof marks === "object" && marks !== null ? (marks as Record<string, unknown>)[key] : marks;
}

function isSecretAttribute(name: string): boolean {
  return isSecretName(name) || SECRET_NAME.test(name);
}

/** A document, or something that looks generated, may hold a secret whatever it is called. */
function isOpaque(text: string): boolean {
  if (text.length > LONGEST_PLAIN_TEXT || /\n.|^\s*[{[]\s*["{]/.test(text)) return true;
  const words = text.replace(UUID, "").split(/[./:, ]/);
  return words.some(
    (word) => word.length >= 16 && /\d[a-z]+\d/i.test(word) && !/^(?:[a-z\d]{1,12}[-_=]){2}/.test(word),
  );
}

function maskLeaves(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(maskLeaves);
  return isRecord(value) ? mapValues(value, maskLeaves) : MASK;
}
