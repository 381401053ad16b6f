import { LabError, MASK, quote } from "@homelab/mcp-core";
import { shownLabel } from "./labels.js";
import type { Matcher } from "./promql.js";

/** A label that a function copies or takes apart, in the series of one selector. */
export interface LabelUse {
  label: string;
  matchers: Matcher[];
}

/** A label's values in the series that some matchers select, or in all if there are none. */
export type ValuesOf = (label: string, scope: Matcher[]) => Promise<string[]>;

/** Patterns that say only whether there is a value. */
const ANYTHING = /^(?:\.[*+])?$/;

/**
 * Refuses a query that could tell or re-encode a credential in a label. Whether it is refused depends on where
 * credentials are, and never on what they are, so a refusal confirms no guess.
 */
export async function refuseProbes(selectors: Matcher[][], uses: LabelUse[], valuesOf: ValuesOf): Promise<void> {
  const guess = selectors.flat().find(({ name, value }) => !ANYTHING.test(value) && isMasked(name, value));
  if (guess) throw refusal(guess.name);
  const searches = selectors.flatMap((matchers) =>
    matchers.filter(isSearch).map(({ name }) => ({ label: name, matchers })),
  );
  const checks = [...searches, ...uses].filter(({ label }) => label !== "__name__" && label !== "");
  const distinct = new Map(
    checks.map(({ label, matchers }) => [JSON.stringify([label, matchers]), { label, matchers }]),
  );
  await Promise.all(
    [...distinct.values()].map(async ({ label, matchers }) => {
      const scope = matchers.filter(({ operator, value }) => operator === "=" && value !== "");
      const values = isMasked(label, "x") ? ["x"] : await valuesOf(label, scope);
      if (values.some((value) => isMasked(label, value))) throw refusal(label);
    }),
  );
}

/** A list of plain words, as in `job=~"node|kubelet"`, is no more than `=`. */
function isSearch({ operator, value }: Matcher): boolean {
  return operator.endsWith("~") && !ANYTHING.test(value) && !/^[\w|-]+$/.test(value);
}

function isMasked(name: string, value: string): boolean {
  return !value.includes(MASK) && shownLabel(name, value, Infinity).includes(MASK);
}

function refusal(label: string): LabError {
  return new LabError(
    "refused",
    `The label ${quote(label, 60)} holds a credential, so it cannot be searched or copied`,
    {
      fix: "Select by other labels, or add = matchers that leave out the series with a credential.",
    },
  );
}
