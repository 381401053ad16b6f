import { LabError } from "@homelab/mcp-core";
import { type Expression, type LabelUse, refuseProbes, selectorsIn, selectorText } from "@homelab/prometheus-model";
import type { Prometheus } from "../client.js";

/** Where the names of the labels that a function reads start and end among its arguments. */
const LABEL_ARGUMENTS: Record<string, [start: number, end?: number]> = {
  label_replace: [3, 4],
  label_join: [3],
  sort_by_label: [1],
  sort_by_label_desc: [1],
};

/** Prometheus evaluates a query on raw labels, and masking does not know a credential that was cut out of one. */
export async function refuseLabelProbes(client: Prometheus, text: string, expression?: Expression): Promise<void> {
  const selectors = expression ? selectorsIn(expression).map(({ matchers }) => matchers) : [];
  const uses = expression ? usesIn(expression) : await possibleUses(client, text);
  const names = [...selectors.flat().map(({ name }) => name), ...uses.map(({ label }) => label)];
  if (names.some((name) => name.includes("\\"))) throw new LabError("input", "Write label names without escapes");
  // The tree keeps most of a value's escapes as they were written, and such a value would select nothing.
  await refuseProbes(selectors, uses, (label, scope) => {
    const plain = scope.filter(({ value }) => !value.includes("\\"));
    return client.everyLabelValue(label, selectorText(plain) || undefined);
  });
}

function usesIn(expression: Expression): LabelUse[] {
  if (!("args" in expression)) return [];
  const place = expression.kind === "call" ? LABEL_ARGUMENTS[expression.name] : undefined;
  const labels = (place ? expression.args.slice(...place) : []).map((argument) =>
    argument.kind === "other" ? argument.text.slice(1, -1) : "",
  );
  const own = labels.flatMap((label) => selectorsIn(expression).map(({ matchers }) => ({ label, matchers })));
  return [...own, ...expression.args.flatMap(usesIn)];
}

/** In a dialect such as MetricsQL, any label that the query names may be one that it reads. */
async function possibleUses(client: Prometheus, text: string): Promise<LabelUse[]> {
  const unescaped = text.replace(/\\(?:x([\da-f]{2})|u([\da-f]{4}))|["'`]\s*\+\s*["'`]/gi, (_, short, long) =>
    short || long ? String.fromCharCode(parseInt(short ?? long, 16)) : "",
  );
  const named = /label|\bwith\b/i.test(text) ? /[\w.]+/g : /[\w.]+(?=["'`]?\s*[=!]~)/g;
  const words = new Set(unescaped.match(named));
  if (words.size === 0) return [];
  return (await client.labelNames()).filter((label) => words.has(label)).map((label) => ({ label, matchers: [] }));
}
