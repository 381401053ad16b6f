import { didYouMean, isLabError, LabError } from "@homelab/mcp-core";

const FUNCTIONS = (
  "rate irate increase delta deriv predict_linear changes resets sum avg min max count topk bottomk quantile " +
  "histogram_quantile absent abs round clamp sort sort_desc time timestamp label_replace label_join vector scalar " +
  "avg_over_time min_over_time max_over_time sum_over_time count_over_time last_over_time quantile_over_time"
).split(" ");

const BRACKETS = Object.entries({ "{": "}", "[": "]", "(": ")" });

/** By what the query holds, since servers word these differently. Strings are emptied first. */
const FIXES_BY_QUERY: [RegExp, string][] = [
  [/\$\{?\w/, "Replace Grafana variables with values, such as [5m] for [$__rate_interval]."],
  [/[{,]\s*\w+\s*==/, 'Inside braces, write label="value" with one =.'],
  [/\{[^{}]*?\w\s*(?:=~?|![=~])\s*[^\s"~=]/, 'Put label values in double quotes: {job="node"}.'],
  [/\)\s*\[\w+\]/, "A range goes right after the metric: rate(metric[5m]). After an expression, write [1h:1m]."],
  [/\[\d+ ?(?:min|sec|hour|hr|day)\w*\]|\[\d+\]/, "Write a range as [30s], [5m], [1h] or [7d]."],
];

const FIXES_BY_REASON: [RegExp, string][] = [
  [/expected type range vector/, "Give the metric a range: rate(metric[5m])."],
  [
    /invalid expression type "range vector"/,
    "With since, leave out the [range], or wrap it in rate() or avg_over_time().",
  ],
  [/got range vector|only scalar and instant/, "Leave out the [range], or wrap it in rate() or avg_over_time()."],
  [/unexpected <(?:by|without)>/, "by (...) belongs to an aggregation: sum by (instance) (rate(metric[5m]))."],
  [
    /many-to-many|duplicate (?:time )?series|multiple matches/,
    "Aggregate each side to the labels in on (...), or add group_left.",
  ],
  [
    /same labelset|duplicate output/,
    "Select one metric name: this function drops the names that tell the series apart.",
  ],
  [/non-empty matcher/, "Name a metric, or a label value that cannot be empty."],
  [/parsing regexp|invalid regexp|unknown escape/, String.raw`Use RE2 syntax, with .* for any text and \\. for a dot.`],
  [/too many samples|maxSamples|maxUnique/, "Narrow it with labels, or shorten the range."],
];

/** The server understood the request and refused the expression. */
export function isRejection({ status }: LabError): boolean {
  return status === 400 || status === 422;
}

/** Adds the way to fix a refused expression. Other errors pass through. */
export function explainMistake(error: unknown, query: string): unknown {
  if (!isLabError(error) || !isRejection(error)) return error;
  const reason = (error.reason ?? "").replace(/^invalid parameter "query": |^error when executing query=.*?\): /, "");
  return new LabError("input", `The query was refused: ${reason}`, { fix: fixFor(query, reason) });
}

function fixFor(query: string, reason: string): string | undefined {
  if (reason.includes("demo")) return undefined;
  const bare = query.replace(/"(?:[^"\\]|\\.)*"|'[^']*'|`[^`]*`/g, '""');
  const unknown = /(?:unknown|unsupported) func(?:tion)?(?: with name)? "(\w+)"/.exec(reason)?.[1];
  if (unknown) return didYouMean(unknown, FUNCTIONS).trim() || `Common ones: ${FUNCTIONS.slice(0, 14).join(", ")}.`;
  return (
    unbalanced(bare) ??
    FIXES_BY_QUERY.find(([pattern]) => pattern.test(bare))?.[1] ??
    FIXES_BY_REASON.find(([pattern]) => pattern.test(reason))?.[1] ??
    'A query looks like sum by (instance) (rate(metric{job="node"}[5m])); prometheus_metrics finds names.'
  );
}

function unbalanced(query: string): string | undefined {
  for (const [open, close] of BRACKETS) {
    const surplus = query.split(open).length - query.split(close).length;
    if (surplus !== 0) return `Add the missing "${surplus > 0 ? close : open}".`;
  }
  return undefined;
}
