import { expect, test } from "vitest";
import { evaluate } from "./evaluate.js";
import { parseLogql } from "./syntax.js";

const NOW = 600_000;
/** Seconds before now, and a line. */
const LOG: [number, string][] = [
  [300, "user=anna took=9s n=9"],
  [200, "user=anna took=1s n=1"],
  [100, "user=ben took=500ms n=2"],
  [0, "user=anna took=3s n=6"],
];
const entries = LOG.map(([age, text]) => ({ time: BigInt(NOW - age * 1000) * 1_000_000n, text, labels: { app: "a" } }));
const LINES = '{app="a"} | logfmt';
const COUNT = `sum by (user) (count_over_time(${LINES} [5m]))`;
const ALL = 'sum(count_over_time({app="a"}[5m]))';

test.each([
  [COUNT, "anna 2, ben 1"],
  ['count_over_time({app="a"}[1m] offset 3m)', "a 1"],
  ['rate({app="a"} |= "ben" [200s])', "a 0.005"],
  ['bytes_over_time({app="a"}[1s])', "a 21"],
  ['absent_over_time({app="a"} |= "carl" [5m])', "a 1"],
  [`avg_over_time(${LINES} | unwrap duration(took) [5m]) by (user)`, "anna 2, ben 0.5"],
  [`quantile_over_time(0.75, ${LINES} | unwrap n [5m]) by (app)`, "a 4"],
  [`last_over_time(${LINES} | unwrap n [5m]) without (app, took, user)`, "6"],
  [`topk(1, ${COUNT})`, "anna 2"],
  [`bottomk(1, ${COUNT})`, "ben 1"],
  [`stdvar(${COUNT})`, "0.25"],
  [`${COUNT} > 1`, "anna 2"],
  [`${COUNT} > bool 1`, "anna 1, ben 0"],
  [`1 + ${ALL} * 2 - 3 - 1`, "3"],
  [`(1 + ${ALL}) * 2`, "8"],
  [`${ALL} ^ 2 ^ 0 * 2 > 5`, "6"],
  [`${COUNT} * 3 / on () group_left ${ALL}`, "anna 2, ben 1"],
  [`${COUNT} unless ${COUNT} > 1`, "ben 1"],
  ['sum(rate({app="a"} |= "carl" [5m])) or vector(0)', "0"],
  [`label_replace(${COUNT}, "user", "x$1", "user", "a(.*)")`, "xnna 2, ben 1"],
])("%s is %s", async (query, expected) => {
  const series = await evaluate(parseLogql(query), { times: [NOW], read: async () => entries });
  const shown = series.map(({ metric, values }) => [...Object.values(metric), values[0]![1]].join(" "));
  expect(shown.join(", ")).toBe(expected);
});

test("a line that cannot be read fails the query, as in Loki", async () => {
  const query = parseLogql('count_over_time({app="a"} | json [5m])');
  await expect(evaluate(query, { times: [NOW], read: async () => entries })).rejects.toThrow("JSONParserErr");
});
