import { expect, test } from "vitest";
import { shareWith } from "./share.js";

test("equal parts are held once", () => {
  const model = { name: "one", spec: { ports: [{ port: 80 }], node: "a" } };
  const shared = shareWith(model, { name: "two", spec: { ports: [{ port: 80 }], node: "b" } });
  expect(shared).toEqual({ name: "two", spec: { ports: [{ port: 80 }], node: "b" } });
  expect(shared.spec.ports).toBe(model.spec.ports);
});

test("no value and no model is changed by it", () => {
  const values = [{}, [], null, 0, "", [1], [1, 2], { 0: 1 }, { a: 1 }, { a: 1, b: 2 }, { a: undefined }, { b: null }];
  for (const model of values) {
    for (const value of values) {
      const held = structuredClone({ part: model });
      expect(shareWith(held, structuredClone({ part: value }))).toStrictEqual({ part: value });
      expect(held).toStrictEqual({ part: model });
    }
  }
});
