import { expect, test } from "vitest";
import { frame } from "./frames.js";
import { showResult } from "./show.js";

test("a table's column that holds secrets is masked", async () => {
  const fields = [
    { name: "user", type: "string" },
    { name: "password", type: "string" },
  ];
  const frames = [frame.parse({ schema: { fields }, data: { values: [["ada"], ["canary-table-1"]] } })];
  const query = { refId: "A", source: {}, isHidden: false, model: { rawSql: "SELECT * FROM users" } };
  const { sections } = await showResult({ query, sourceName: "DB", frames }, { range: { from: 0, to: 1 }, typed: [] });
  expect(sections).toEqual([
    { lines: ["A, DB: SELECT * FROM users", "1 row."] },
    { rows: [{ user: "ada", password: "[redacted]" }] },
  ]);
});
