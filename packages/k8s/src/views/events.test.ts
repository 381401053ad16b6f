import { expect, test } from "vitest";
import { eventRow, foldEvents } from "./events.js";

const event = (message: string): any => ({
  metadata: { name: "e" },
  involvedObject: { kind: "Pod", name: "web-0" },
  type: "Warning",
  reason: "Unhealthy",
  message,
});

test("events that differ only in a container's id are one row", () => {
  const failure = (id: string) => `rpc error: code = Unknown desc = failed to start exec "${id.repeat(32)}": no curl`;
  const folds = foldEvents([event(failure("ab")), event(`(combined from similar events): ${failure("cd")}`)]);
  expect(folds.map((fold) => eventRow(fold))).toMatchObject([
    { reason: "Warning Unhealthy x2", message: '"failed to start exec: no curl"' },
  ]);
});

test("a long message keeps the cause at its end", () => {
  const { message } = eventRow([event(`Mount failed: ${"a layer: ".repeat(60)}access denied by server`)]);
  expect(message).toMatch(/^"Mount failed: .{80,90}….{170,180}access denied by server"$/);
});
