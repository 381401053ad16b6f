import { expect, test, vi } from "vitest";
import { cached } from "./cached.js";
import { currentScope, withDeadline } from "./scope.js";

const closing = new AbortController().signal;
const never = () => new Promise<string>(() => {});
const inCall = (work: () => Promise<string>) => withDeadline("It", 20, work).catch(() => "gave up");

test("calls share a load, and a failure is not kept", async () => {
  const load = vi.fn(async () => "value").mockRejectedValueOnce(new Error("down"));
  const get = cached(closing, Infinity, load);
  await expect(Promise.all([get(), get()])).rejects.toThrow("down");
  expect([await get(), await get(), load.mock.calls.length]).toEqual(["value", "value", 2]);
});

test("a load that is stuck, even inside another, does not hold up the next call", async () => {
  const inner = cached(closing, Infinity, vi.fn(async () => "value").mockImplementationOnce(never));
  const outer = cached(closing, Infinity, inner);
  expect(await inCall(outer)).toBe("gave up");
  expect(await outer()).toBe("value");
});

test("a load that is only slow still serves the next call", async () => {
  let finish!: (value: string) => void;
  const load = vi.fn(never).mockImplementationOnce(() => new Promise((resolve) => (finish = resolve)));
  const get = cached(closing, Infinity, load);
  await inCall(get);
  const second = get();
  finish("slow");
  expect(await second).toBe("slow");
});

test("a load that runs a program is not started twice", async () => {
  const load = vi.fn(() => (currentScope().onProgram?.(), never()));
  const get = cached(closing, Infinity, load);
  await inCall(get);
  await inCall(get);
  expect(load).toHaveBeenCalledOnce();
});
