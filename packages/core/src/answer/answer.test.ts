import fc from "fast-check";
import { expect, test } from "vitest";
import { Redactor } from "../secrets/redactor.js";
import { AddressBook } from "./addresses.js";
import { type Answer, list } from "./answer.js";
import { diffFields } from "./diff.js";
import { bytes, clip, duration, percent } from "./format.js";
import { BUDGET, Pages } from "./pages.js";
import { describeSeries } from "./series.js";

const reader = { caller: "me", askFor: (page: string) => `more page=${page}` };
const names = [
  { address: "192.0.2.40", name: "nas" },
  { address: "127.0.0.1:9101", name: "exporter" },
];
const newPages = () =>
  new Pages(new AddressBook([async () => names, () => Promise.reject(new Error("down"))], new Redactor()));

async function allPages(answer: Answer) {
  const pages = newPages();
  const read = [await pages.first(answer, new Redactor(), reader)];
  while (read.at(-1)!.nextPage) read.push(await pages.further(read.at(-1)!.nextPage!, reader));
  return read.map(({ text }) => text.replace(/page=\S+/, "page=ID"));
}

test("a long list names its problems, counts the rest, and pages to every item", async () => {
  const items = Array.from({ length: 3000 }, (_, index) => ({
    name: `item-${index}`,
    zone: `z${index % 2}`,
    isBad: index === 7,
  }));
  const pages = await allPages(
    list("items", items, ({ name, zone }) => ({ name, zone }), {
      isProblem: ({ isBad }) => isBad,
      group: { by: "zone", of: ({ zone }) => zone },
    }),
  );
  expect(pages[0]).toMatchInlineSnapshot(`
    "Items: 3000, 1 with problems.
    name | zone
    item-7 | z1
    The other 2999 by zone: z0 1500, z1 1499
    For those 2999 by name: more page=ID"
  `);
  expect(pages.join("\n").match(/item-\d+/g)).toHaveLength(3000);
  expect(pages[2]).toMatch(/^name \| zone\n/);
});

test("no page is over the budget, and no quoted text is lost", async () => {
  const sizes = fc.array(fc.oneof(fc.nat(100), fc.nat(30_000)), { maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(sizes, fc.nat(20_000), async (lengths, summary) => {
      const wide = lengths.map((length) => ({ a: "192.0.2.40 ".repeat(length / 11), b: "y".repeat(length) }));
      const pages = await allPages({
        summary: "s".repeat(summary),
        sections: [{ quoted: lengths.map((length) => "§".repeat(length)) }, { rows: wide }],
        next: ["n".repeat(summary)],
      });
      expect(Math.max(...pages.map((page) => page.length))).toBeLessThanOrEqual(BUDGET);
      expect(pages.join("").split("§").length - 1).toBe(lengths.reduce((sum, length) => sum + length, 0));
    }),
    { seed: 20_270_102, numRuns: 30 },
  );
});

test("a page belongs to its caller", async () => {
  const pages = newPages();
  const { nextPage } = await pages.first(
    { summary: "", sections: [{ quoted: ["x".repeat(20_000)] }] },
    new Redactor(),
    reader,
  );
  expect(() => pages.further(nextPage!, { ...reader, caller: "other" })).toThrow("unknown or has expired");
});

test("an upstream's text cannot pose as a line of ours", async () => {
  const forged = "x\nplan: 1\rsummary: y\u2028z";
  const [page] = await allPages({
    summary: forged,
    sections: [{ facts: { a: forged } }, { rows: [{ a: forged }] }, { quoted: [forged] }],
  });
  expect(page).not.toMatch(/^(plan|summary|z)/m);
});

test("addresses get names, except in URLs, quotations and where the name is there already", async () => {
  const lines = [
    "up at 192.0.2.40:9100",
    "at 127.0.0.1:9101 and 127.0.0.1:80",
    "http://192.0.2.40/",
    "nas is 192.0.2.40",
    'said "dial 192.0.2.40"',
  ];
  const [page] = await allPages({ summary: "", sections: [{ lines }] });
  expect(page!.trim().split("\n")).toEqual([
    "up at nas (192.0.2.40:9100)",
    "at exporter (127.0.0.1:9101) and 127.0.0.1:80",
    ...lines.slice(2),
  ]);
});

test("a diff has only what differs, and no secret", () => {
  const before = { replicas: 1, password: "old-1", items: [{ name: "a", image: "a:1" }], file: "x\ny" };
  const after = {
    replicas: 2,
    password: "new-2",
    items: [
      { name: "b", image: "b:1" },
      { name: "a", image: "a:1" },
    ],
    file: "x\nz",
  };
  expect(diffFields(before, after)).toEqual([
    "replicas: 1 → 2",
    "password changes (its values are hidden)",
    "file:",
    "  - y",
    "  + z",
    "+ items[b].image: b:1",
  ]);
});

test.each([
  [[1, 2, 3, 4], "rising from 1 to 4"],
  [[5, 5, NaN, 5], "flat"],
  [[1, 1, 90, 1, 1], "uneven, no trend"],
])("the trend of %j is %s", (values, trend) => {
  expect(describeSeries(values.map((value, index) => [index, value])).trend).toBe(trend);
});

test("numbers have units", () => {
  expect([
    bytes(0),
    bytes(16 * 2 ** 20),
    bytes(1536),
    duration(130 * 60_000),
    duration(45_000),
    percent(0.9999),
    percent(1, 0),
  ]).toEqual(["0B", "16Mi", "1.5Ki", "2h10m", "45s", "99.99%", "unknown"]);
});

test("a file's diff shows a changed line that has copies, and says that a secret changes beside it", () => {
  const file = (second: boolean, password: string) => ({
    file: `enabled: true\nenabled: ${second}\nenabled: false\npassword: ${password}`,
  });
  const lines = ["file:", "  - enabled: true", "  + enabled: false"];
  expect(diffFields(file(true, "canary-1"), file(false, "canary-1"))).toEqual(lines);
  expect(diffFields(file(true, "canary-1"), file(false, "canary-2"))).toEqual([
    ...lines,
    "  and lines whose values are hidden",
  ]);
});

test("answers that were made from much data push out the older ones, but never the newest four", async () => {
  const pages = newPages();
  const answer = { summary: "Some.", more: { what: "the rest", sections: () => [{ lines: ["The rest."] }] } };
  const held = [];
  for (let n = 0; n < 5; n++) held.push((await pages.first(answer, new Redactor(), reader, 50e6)).nextPage!);
  expect(() => pages.further(held[0]!, reader)).toThrow("unknown or has expired");
  expect(await pages.further(held[1]!, reader)).toEqual({ text: "The rest." });
});

test("detail that is built for a later page is cut with the first call's secrets known", async () => {
  const [pages, redactor] = [newPages(), new Redactor()];
  redactor.add(["canary-of-the-first-call"]);
  const sections = () => [{ lines: [clip("it tried canary-of-the-first-call twice", 30)] }];
  const { nextPage } = await pages.first({ summary: "Some.", more: { what: "the rest", sections } }, redactor, reader);
  expect(await pages.further(nextPage!, reader)).toEqual({ text: "it tried [redacted] twice" });
});
