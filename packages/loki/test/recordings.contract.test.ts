import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { expect, test } from "vitest";
import { freezeTime, startLoki } from "./loki.js";

const folder = process.env.CONTRACTS_DIR;
if (!folder) throw new Error("CONTRACTS_DIR is not set");
const read = (name: string) => JSON.parse(readFileSync(join(folder, "loki", `${name}.json`), "utf8"));

/** Answers every query with one recording. */
function replay(result: string, values = read("label-values")) {
  const app = new Hono()
    .basePath("/loki/api/v1")
    .get("/labels", (c) => c.json(values.labels ?? read("labels")))
    .get("/label/:name/values", (c) => c.json(values.of?.(c.req.param("name")) ?? values))
    .get("/series", (c) => c.json(read("series")))
    .on("GET", ["/query", "/query_range"], (c) => c.json(read(result)));
  return startLoki(app);
}

test("streams are merged in the order of their nanoseconds", async () => {
  freezeTime(1645030300000);
  const { ask, requests } = await replay("query-range-streams");
  const answer = await ask("loki_query", { query: '{location="moon"}' });
  const recorded: string[][] = read("query-range-streams").data.result.flatMap(({ values }: any) => values);
  expect(answer.match(/(?<=^> ).*/gm)).toEqual(recorded.sort().map(([, text]) => text));
  expect(answer).toContain("newest 52s ago");
  expect(Object.fromEntries(requests[0]!.searchParams)).toMatchObject({
    start: "1645026700000000000",
    end: "1645030300000000000",
  });
});

test("vectors, matrices and NaN are read", async () => {
  const query = 'rate({a="b"}[1m])';
  expect(await (await replay("query-vector")).ask("loki_query", { query })).toMatch(/1267[^]*warn.*37\.77/);
  expect(await (await replay("query-range-matrix")).ask("loki_query", { query, since: "1h" })).toMatch(
    /warn.*660\.7.*137\.3/,
  );
  expect(await (await replay("query-range-matrix-nan")).ask("loki_query", { query, since: "1h" })).toMatch(
    /no data|NaN/,
  );
});

test("labels and their values are read", async () => {
  const { ask } = await replay("query-vector");
  expect(await ask("loki_labels")).toContain(`${read("labels").data[0]}: ${read("label-values").data.join(", ")}`);
});

test("recorded streams that carry a name in three labels need one selector", async () => {
  const streams: Record<string, string>[] = read("series").data;
  const listing = (names: string[]) => ({ status: "success", data: [...new Set(names)] });
  const { ask, queries } = await replay("query-range-streams", {
    labels: listing(streams.flatMap(Object.keys)),
    of: (label: string) => listing(streams.flatMap((stream) => stream[label] ?? [])),
  });
  await ask("loki_search", { name: "loki" });
  expect(queries()).toEqual(['{app=~"loki"}']);
});
