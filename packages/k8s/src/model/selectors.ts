import { LabError, quote } from "@homelab/mcp-core";
import type { LabelSelector } from "./types.js";

type Labels = Record<string, string>;
type Requirement = NonNullable<LabelSelector["matchExpressions"]>[number];

const COMPARISON = /^([\w./-]+) *(==?|!=) *([\w.-]*)$/;
const MEMBERSHIP = /^([\w./-]+) +(in|notin) *\(([\w., -]*)\)$/;
const PRESENCE = /^(!?) *([\w./-]+)$/;

/** An empty selector matches everything. A Service's selector is `{ matchLabels: service.spec.selector }`. */
export function matchesSelector(selector: LabelSelector, labels: Labels = {}): boolean {
  for (const key in selector.matchLabels) if (labels[key] !== selector.matchLabels[key]) return false;
  return selector.matchExpressions?.every((requirement) => meets(requirement, labels)) ?? true;
}

function meets({ key, operator, values = [] }: Requirement, labels: Labels): boolean {
  const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
  if (operator === "Exists") return value !== undefined;
  if (operator === "DoesNotExist") return value === undefined;
  if (operator === "Gt") return Number(value) > Number(values[0]);
  if (operator === "Lt") return Number(value) < Number(values[0]);
  return (value !== undefined && values.includes(value)) === (operator === "In");
}

/** A selector as `kubectl -l` takes it. */
export function parseSelector(text: string): LabelSelector {
  return {
    matchExpressions: (text.match(/(?:[^,(]|\([^)]*\)?)+/g) ?? []).map((part) => parseRequirement(part.trim())),
  };
}

function parseRequirement(text: string): Requirement {
  const [, key, operator, values = ""] = COMPARISON.exec(text) ?? MEMBERSHIP.exec(text) ?? [];
  if (key) {
    const isNegated = operator === "!=" || operator === "notin";
    return { key, operator: isNegated ? "NotIn" : "In", values: values.split(",").map((value) => value.trim()) };
  }
  const [, negation, present] = PRESENCE.exec(text) ?? [];
  if (present) return { key: present, operator: negation ? "DoesNotExist" : "Exists" };
  throw new LabError("input", `${quote(text)} is not a label selector`, {
    fix: "Write app=web, tier!=db, env in (a,b) or !canary, joined by commas.",
  });
}

/** "app=web,tier=db". */
export function showLabels(labels: Labels = {}): string {
  return Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .join(",");
}
