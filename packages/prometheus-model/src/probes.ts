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
/** Labels that hold names and codes. A query that searches only these needs no look at their values. */
const NAME_LABELS = new Set(
  [
    "job namespace pod container node deployment statefulset daemonset persistentvolumeclaim service name image",
    "app service_name compose_project compose_service unit host hostname nodename level",
    "fstype mountpoint mode cpu code status status_code method le phase reason condition state",
    "alertname alertstate severity",
  ].flatMap((names) => names.split(" ")),
);
/** These may be a URL with a password, which comes after a sign that `FIRST_WORDS` cannot pass. */
const ADDRESS_LABELS = new Set(["instance", "device"]);
/** One alternative of `lo|veth.*|sd[a-z]+|nas:.*|192.0.2.*`. */
const FIRST_WORDS = /^(?:\d+(?:\.\d+){2,3}|(?:[\w-]|\\{1,2}\.|\[(?:a-z|0-9)+\][*+]?)*)(?::\d+|:?\.[*+])?$/;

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
  const checks = [...searches, ...uses].filter(
    ({ label }) => !["__name__", ""].includes(label) && !NAME_LABELS.has(label),
  );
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
function isSearch({ name, operator, value }: Matcher): boolean {
  if (!operator.endsWith("~") || ANYTHING.test(value) || /^[\w|-]+$/.test(value)) return false;
  return !ADDRESS_LABELS.has(name) || !value.split("|").every((part) => FIRST_WORDS.test(part));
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
