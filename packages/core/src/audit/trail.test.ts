import fs, { appendFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { type AuditFilter, AuditTrail, HAS_PLAN } from "./trail.js";

function openTrail(rotateAt?: number) {
  const folder = mkdtempSync(join(tmpdir(), "audit-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const trail = new AuditTrail(folder, () => {}, rotateAt);
  const note = (tool: string, rest = {}) => trail.note({ caller: "me", tool, outcome: "ok", ...rest });
  async function tools(filter?: AuditFilter) {
    const read = [];
    for await (const { tool } of trail.read(filter)) read.push(tool);
    return read;
  }
  return { folder, trail, note, tools };
}

test("every record is read once and whole, newest first, across blocks and rotated files", async () => {
  const { folder, note, tools } = openTrail(400_000);
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const start = Date.now();
  const names = Array.from({ length: 2000 }, (_, n) => `${n} ${"é€".repeat(n === 700 ? 60_000 : n % 97)}`);
  names.forEach((name, n) => {
    vi.setSystemTime(start + n * 1000);
    note(name, n % 500 === 0 ? { plan: "a" } : {});
  });

  expect(readdirSync(folder).length).toBeGreaterThan(1);
  expect(await tools()).toEqual(names.toReversed());
  expect(await tools({ since: new Date(start + 650_000) })).toEqual(names.slice(650).reverse());
  expect(await tools({ since: new Date(start + 500_000), holding: [HAS_PLAN] })).toEqual(
    [1500, 1000, 500].map((n) => names[n]),
  );
});

test("a line that another server left torn costs no other record", async () => {
  const { folder, note, tools } = openTrail();
  note("first");
  appendFileSync(join(folder, "audit.jsonl"), '{"v":1,"time":"20');
  expect(await tools()).toEqual(["first"]);
  note("second");
  expect(await tools()).toEqual(["second", "first"]);
});

test("the trail starts anew if its folder is removed", async () => {
  const { folder, trail, note, tools } = openTrail();
  note("first");
  rmSync(folder, { recursive: true });
  trail.commit({ caller: "me", tool: "second", outcome: "started" });
  expect(await tools()).toEqual(["second"]);
});

test("a change's intent is synced to the disk, and a read's record is not", () => {
  const { trail, note } = openTrail();
  const sync = vi.spyOn(fs, "fsyncSync");
  onTestFinished(() => sync.mockRestore());
  note("read");
  expect(sync).not.toHaveBeenCalled();
  trail.commit({ caller: "me", tool: "change", outcome: "started" });
  expect(sync).toHaveBeenCalledOnce();
});
