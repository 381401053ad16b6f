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
  [`max_over_time(${LINES} | unwrap n [1m] offset 270s) by (user)`, "anna 9"],
  ['sum(count_over_time({app="a"} != "[1m] offset 1m" [1m] offset 1m))', "1"],
  ['absent_over_time({app="a"} | json [5m])', ""],
  ['absent_over_time({app="a", pod="b", pod=~"b.*"} |= "carl" [5m])', "a 1"],
  [`${ALL} and on () group_right ${COUNT}`, "3"],
  ['sum(count_over_time({app="a"} | json | line_format "{{.__error__}}" [5m]))', "3"],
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
  [`label_replace(${COUNT}, "user", "$$1", "user", "anna")`, "$1 2, ben 1"],
  [`${ALL} * 2 / on () group_right ${COUNT}`, "anna 3, ben 6"],
  [`${COUNT} * on () group_left (app) sum by (app) (count_over_time({app="a"}[5m]))`, "a anna 6, a ben 3"],
  // Ben's value is 0 / 0.
  [`topk(1, (${COUNT} - 1) / (${COUNT} - 1))`, "anna 1"],
  [`bottomk(1, (${COUNT} - 2) / (${COUNT} - 2))`, "ben 1"],
  [`max((${COUNT} - 1) / (${COUNT} - 1))`, "1"],
  [`rate(${LINES} | keep n | unwrap n [100s])`, "0.06"],
  [`sum by (n) (sum_over_time(${LINES} | unwrap n [101s]))`, "2 2, 6 6"],
  [`max by (n) (sum_over_time(${LINES} | unwrap n [101s]))`, "6"],
  ['sum(count_over_time({app="a"} | json [5m]))', "3"],
  ['sum by (__error__) (count_over_time({app="a"} | json [5m]))', "JSONParserErr 3"],
  ['sum(count_over_time({app="a"} | json | __error__!="" [5m]))', "3"],
  ['sum by (n) (count_over_time({app="a"} | line_format "n=1 n=2" | logfmt [1s]))', "1 1"],
  ['sum by (pattern) (count_over_time({app="a"} | pattern "user=<pattern> <_>" [5m]))', "anna 2, ben 1"],
  ['sum by (app, app_extracted) (count_over_time({app="a"} | logfmt app="user" [1s]))', "a anna 1"],
])("%s is %s", async (query, expected) => {
  const series = await evaluate(parseLogql(query), { times: [NOW], read: async () => entries });
  const shown = series.map(({ metric, values }) => [...Object.values(metric), values[0]![1]].join(" "));
  expect(shown.join(", ")).toBe(expected);
});

test.each([
  ['count_over_time({app="a"} | json [5m])', "JSONParserErr"],
  ['sum by (user) (count_over_time({app="a"} | json [5m]))', "JSONParserErr"],
  [`sum(count_over_time(${LINES} | __error__="" | user > 1 [5m]))`, "LabelFilterErr"],
  [`sum(sum_over_time(${LINES} | unwrap took [5m]))`, "SampleExtractionErr"],
  [`${ALL} or 0`, "takes no plain number"],
  [`topk(${COUNT})`, "whole number"],
  [`sum(2, ${COUNT})`, "whole number"],
  [`quantile_over_time(95, ${LINES} | unwrap n [5m])`, "from 0 to 1"],
  ['rate({app="a"}[0s])', "above zero"],
  ['rate({app="a"}[1m] offset soon)', "an offset a duration"],
  [`label_replace(${COUNT}, "user", "all", "user", ".*")`, "the same labels"],
  [`${COUNT} / on () ${ALL}`, "the same labels"],
  [`rate({app="a"} ${'| line_format "{{__line__}}{{__line__}}" '.repeat(40)}[5m])`, "over 256 KiB"],
])("%s fails with %s", async (query, why) => {
  await expect(evaluate(parseLogql(query), { times: [NOW], read: async () => entries })).rejects.toThrow(why);
});

test("a range leaves out its first nanosecond and takes in its last, at every step", async () => {
  const edges = [0n, 1n, 60_000_000_000n, 60_000_000_001n].map((time) => ({ time, text: "x", labels: {} }));
  const query = parseLogql('count_over_time({app="a"}[1m] offset 1m)');
  const [series] = await evaluate(query, { times: [120_000, 180_000], read: async () => edges });
  expect(series!.values).toEqual([
    [120, "2"],
    [180, "1"],
  ]);
});

test("a pattern that would backtrack for ever ends", async () => {
  const read = async () => [{ ...entries[3]!, text: `${"a".repeat(200)}!` }];
  const query = parseLogql('count_over_time({app="a"} !~ "^(a+)+$" | regexp "^(?P<x>(a|aa)+)$" [5m])');
  expect(await evaluate(query, { times: [NOW], read })).toEqual([{ metric: { app: "a" }, values: [[600, "1"]] }]);
});
