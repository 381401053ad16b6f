import { expect, test } from "vitest";
import { contentsOf, frame } from "./frames.js";

const read = (fields: object[], values: unknown[][]) =>
  contentsOf([frame.parse({ schema: { fields }, data: { values } })]);

test("a wide frame is one series for each column, oldest first, and a null is a gap", () => {
  const fields = [
    { name: "at", type: "time" },
    { name: "in", type: "number" },
    { name: "out", type: "number" },
  ];
  expect(
    read(fields, [
      [2, 1],
      [5, null],
      [7, 8],
    ]).series,
  ).toEqual([
    {
      labels: { series: "in" },
      points: [
        [1, NaN],
        [2, 5],
      ],
    },
    {
      labels: { series: "out" },
      points: [
        [1, 8],
        [2, 7],
      ],
    },
  ]);
});

test("a frame with text is a table", () => {
  const fields = [
    { name: "at", type: "time" },
    { name: "who", type: "string" },
  ];
  expect(
    read(fields, [
      [1000, null],
      ["a", "b"],
    ]).rows,
  ).toEqual([
    { at: new Date(1000), who: "a" },
    { at: null, who: "b" },
  ]);
});
