import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { within } from "../scope.js";
import { Redactor } from "../secrets/redactor.js";
import { causeIn, levelOf } from "./level.js";
import { timestampedLines } from "./lines.js";
import { type LogQuery, readLogs } from "./read.js";

async function read(lines: string[], query: LogQuery = {}, secret?: string) {
  const redactor = new Redactor();
  redactor.add([secret]);
  const source = {
    label: "app",
    async *read({ tail }: { tail: number }) {
      yield lines.slice(-tail).map((text) => ({ text }));
    },
  };
  const answer = await within({ redactor }, () => readLogs("app", [source], query));
  return [answer.summary, ...answer.sections!.flatMap((section) => ("quoted" in section ? section.quoted : []))].join(
    "\n",
  );
}
const noise = (length: number) =>
  Array.from({ length }, (_, index) => `10.0.0.${index % 250} GET /status 200 ${index % 90}ms`);

test("one error at the start of a long log is kept, and the rest is folded", async () => {
  expect(await read(["ERROR disk on fire", ...noise(200_000)])).toMatchInlineSnapshot(`
    "app: read all 200001 lines (6Mi).
    ERROR disk on fire
    (x200000 like this) 10.0.0.249 GET /status 200 19ms
    10.0.0.247 GET /status 200 17ms
    10.0.0.248 GET /status 200 18ms
    10.0.0.249 GET /status 200 19ms"
  `);
});

test("beyond the window only the newest part is read, and the answer says so", async () => {
  const line = "x".repeat(2047);
  expect(await read(Array.from({ length: 20_000 }, () => line))).toContain("read the newest 16384 lines (32Mi)");
});

test("a log is not said to be whole when its runtime counted the pieces of long lines", async () => {
  const source = {
    label: "app",
    async *read({ tail }: { tail: number }) {
      const pieces = ["x".repeat(20_000), ...Array<string>(tail - 2).fill("y".repeat(4000))];
      yield pieces.map((text) => ({ text }));
    },
  };
  expect((await readLogs("app", [source], { search: "z" })).summary).toContain("read the newest 9999 lines");
});

test("a 500 is not folded into the 200s", async () => {
  expect(await read([...noise(50), "10.0.0.1 GET /status 500 3ms", ...noise(50)])).toContain(
    "\n10.0.0.1 GET /status 500 3ms",
  );
});

test("an error outlives any number of distinct routine lines", async () => {
  const words = Array.from(
    { length: 9000 },
    (_, index) => `served ${index.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[+digit]!)}`,
  );
  expect(await read(["fatal: out of cheese", ...words])).toContain("out of cheese");
});

test("lines gives a plain tail, and search filters it", async () => {
  expect(await read(["a 1", "b 2", "A 3", "c 4"], { lines: 2 })).toMatch(/\nA 3\nc 4$/);
  expect(await read(["a 1", "b 2", "A 3", "c 4"], { search: "a|b", lines: 2 })).toMatch(/3 with "a\|b".\nb 2\nA 3$/);
});

test("a search cannot confirm a guess at a secret", async () => {
  const log = ["login with swordfish-42"];
  expect(await read(log, { search: "sword|redacted" }, "swordfish-42")).toContain("none with");
  expect(await read(log, { search: "sword" }, "swordfish-42")).toBe(
    (await read(log, { search: "spear" }, "swordfish-42")).replace("spear", "sword"),
  );
});

test("a private key does not come out line by line", async () => {
  const key = ["-----BEGIN PRIVATE KEY-----", "MIIEvQIBADANBgkq", "shortEnd==", "-----END PRIVATE KEY-----"];
  expect(await read([...key, ...noise(100)])).not.toMatch(/MIIE|shortEnd/);
});

test("a password on the line after its announcement is masked, and cannot be searched for", async () => {
  const log = ["Please use the following password to proceed to installation:", "", "canary0f3a9c", "Jenkins2"];
  expect(await read(log)).toMatch(/installation:\n\[redacted\]\nJenkins2$/);
  expect(await read(log, { search: "0f3a" })).toContain("none with");
});

test("a long JSON line keeps the error at its end", async () => {
  const line = JSON.stringify({ level: "error", request: "x ".repeat(300), msg: "proxy", error: "no upstreams" });
  expect(await read([line, ...noise(100)])).toContain("\nproxy: no upstreams\n");
});

test("a pattern that finds nothing is not taken for proof", async () => {
  expect(await read(["error: it failed"], { search: "error.*failed" })).toContain("plain text, not a pattern");
  expect(await read(["error: it failed"], { search: "app.db" })).not.toContain("pattern");
});

test("a stream is split across chunks, with times, colours and broken bytes", async () => {
  const bytes = Buffer.concat([
    Buffer.from("2027-01-02T12:00:00.5Z \x1b[32mcafé\x1b[0m\r\n"),
    Buffer.from([0xff, 0, 0x41]),
  ]);
  const lines = [];
  for await (const batch of timestampedLines(Readable.from([...bytes].map((byte) => Buffer.from([byte])))))
    lines.push(...batch);
  expect(lines[0]!.time).toBe(Date.parse("2027-01-02T12:00:00.5Z"));
  expect(await read(lines.map(({ text }) => text))).toMatch(/\ncafé\nA$/);
});

test.each([
  ['level=info msg="retrying after error"', "routine"],
  ['{"level":"error","msg":"x"}', "error"],
  ["E0102 12:00:00.000 1 x.go:1] sync", "error"],
  ["2027-01-02 12:00:00 [Warn] slow", "warning"],
  ["finished with 0 errors", "routine"],
  ['"GET /error.html HTTP/1.1" 200 12', "routine"],
  ["ValueError: bad", "error"],
  ['{"level":50,"msg":"disk quota"}', "error"],
  ['{"level":30,"msg":"request failed, retrying"}', "routine"],
  ['publish lamp {"level":50,"state":"ON"}', "routine"],
  ['{"t":{"$date":"2027-01-02T12:00:00Z"},"s":"E",  "c":"STORAGE"}', "error"],
  ["fail: Microsoft.Hosting.Lifetime[0]", "error"],
  ["Killed", "error"],
  ['10.0.0.1 "GET /items/1503 HTTP/1.1" 200 12', "routine"],
  ['10.0.0.1 "GET /items/200 HTTP/1.1" 502 12', "error"],
  ["cannot open /data/db", "error"],
])("%s is %s", (line, level) => expect(levelOf(line)).toBe(level));

describe("the cause of a crash", () => {
  test.each([
    [
      ["starting", "Error: connect ECONNREFUSED 10.0.0.5:5432", "    at connect (net.js:1)", "Node.js v20"],
      "connect ECONNREFUSED 10.0.0.5:5432",
    ],
    [
      ["Traceback (most recent call last):", '  File "a.py", line 1', "KeyError: 'DB_URL'", "bye"],
      "KeyError: 'DB_URL'",
    ],
    [
      ["panic: assignment to nil map", "goroutine 1 [running]:", "main.main()", "\t/app/main.go:9"],
      "panic: assignment to nil map",
    ],
    [
      ["ERROR config.yml: unknown key colour", "INFO closing", "ERROR exiting with status 1"],
      "config.yml: unknown key colour",
    ],
    [['level=error msg="load failed" err="no such receiver"', "level=info msg=bye"], "load failed: no such receiver"],
    [["license is over", ""], "license is over"],
    [[], undefined],
  ])("in %j is %j", (lines, cause) => expect(causeIn(lines)).toBe(cause));
});
