import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { explain } from "../errors.js";
import { within } from "../scope.js";
import { coerceArguments, validateArguments } from "./arguments.js";
import { findOne, nearest } from "./names.js";
import { inputSchemaOf } from "./schema.js";
import { parseTime, timeArgument } from "./time.js";

const options = { seed: 20_270_102, numRuns: 500 };
const failureOf = (work: () => unknown) => {
  try {
    return `no error: ${JSON.stringify(work())}`;
  } catch (error) {
    return explain(error);
  }
};

describe("arguments", () => {
  const schema = z.object({
    name: z.string().optional(),
    lines: z.int().min(0).max(100).default(10).describe("How many"),
    all: z.boolean().optional(),
    sort: z.enum(["age", "name"]).optional(),
    tags: z.array(z.string()).optional(),
    since: timeArgument().optional(),
  });
  const read = (given: unknown) => validateArguments("t", schema, coerceArguments("t", schema, given));

  test.each([
    [
      { lines: "20", all: "false", name: 101 },
      { lines: 20, all: false, name: "101" },
    ],
    [
      { lines: "", all: null, name: " ", sort: "Age" },
      { lines: 10, sort: "age" },
    ],
    [{ tags: "a, b" }, { lines: 10, tags: ["a", "b"] }],
    [{ tags: '["a,b"]' }, { lines: 10, tags: ["a,b"] }],
    [{ since: 1_700_000_000 }, { lines: 10, since: new Date(1_700_000_000_000) }],
    [{ toolCallId: "1", sessionId: "2", chatInput: "3", action: "4", tool: "5" }, { lines: 10 }],
    [undefined, { lines: 10 }],
  ])("%j is read as %j", (given, expected) => expect(read(given)).toEqual(expected));

  test.each([
    [
      { naem: "x" },
      'Unknown argument "naem". Did you mean name? Usage: t(name?, lines?, all?, sort?: age|name, tags?, since?)',
    ],
    [{ constructor: "x" }, 'Unknown argument "constructor"'],
    [{ lines: "0x10" }, "lines: expected number"],
    [{ lines: true }, "lines: expected number"],
    [{ all: "maybe" }, "all: expected boolean"],
    [{ since: "30" }, 'since: "30" is not a time; write 15m'],
    [{ name: "x".repeat(1_000_001) }, "over the limit of 1 MB"],
    [[], "must be an object"],
  ])("case %# is refused with the fix", (given, message) => expect(failureOf(() => read(given))).toContain(message));

  test("a number as text is that number, and no other value becomes one", () => {
    fc.assert(
      fc.property(fc.oneof(fc.nat(100).map(String), fc.jsonValue()), (lines) => {
        const outcome = failureOf(() => read({ lines }));
        const isAbsent = lines === null || (typeof lines === "string" && lines.trim() === "");
        const allowed = isAbsent ? 10 : typeof lines === "object" || typeof lines === "boolean" ? NaN : Number(lines);
        expect(outcome.startsWith("lines: ") || outcome === `no error: {"lines":${allowed}}`).toBe(true);
      }),
      options,
    );
  });

  test("the schema is flat, with defaults and bounds in words", () => {
    expect(inputSchemaOf(schema).properties).toMatchObject({
      lines: { type: "integer", description: "How many; 0 to 100; default 10" },
      since: { type: "string" },
      tags: { type: "array", items: { type: "string" } },
    });
  });
});

describe("times", () => {
  const now = Date.parse("2027-01-02T12:00:00Z");
  test.each([
    ...["90m", "-90m", "now-90m", "now - 1h30m", "1.5h", "90 minutes ago", "last 90 min", "5400s"].map((text) => [
      text,
      "10:30:00",
    ]),
    ["an hour ago", "11:00:00"],
    ["last hour", "11:00:00"],
    ["now", "12:00:00"],
    ["in 2h", "14:00:00"],
    ["2027-01-02T10:00:00+02:00", "08:00:00"],
    ["2027-01-02 10:00 UTC", "10:00:00"],
    [String(now / 1000), "12:00:00"],
    [String(now), "12:00:00"],
  ])("%s is %s", (text, clock) => expect(parseTime(text, now)?.toISOString()).toBe(`2027-01-02T${clock}.000Z`));

  test.each(["soon", "5", "5 apples", "2027-02-30", "01/02/2027", "1h banana", ""])("%j is no time", (text) => {
    expect(parseTime(text, now)).toBeUndefined();
  });

  test("every spelling of one moment agrees", () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 30_000_000 }), (seconds) => {
        const then = now - seconds * 1000;
        const spellings = [
          `${seconds}s`,
          `now-${Math.floor(seconds / 60)}m${seconds % 60}s`,
          String(then),
          String(then / 1000),
          new Date(then).toISOString(),
        ];
        expect(spellings.map((text) => parseTime(text, now)?.getTime())).toEqual(spellings.map(() => then));
      }),
      options,
    );
  });
});

describe("names", () => {
  const apps = ["grafana", "grafana-agent", "home-assistant", "media-sonarr-1", "db-a", "db-b"];
  const find = (name: string) => findOne(name, apps, { what: "app", names: (app) => [app] });

  test.each([
    ["grafana", "grafana"],
    ["Home Assistant", "home-assistant"],
    ["sonarr", "media-sonarr-1"],
  ])("%s finds %s", (name, found) => expect(find(name)).toBe(found));

  test("a miss suggests, several hits are listed, and a change takes no part of a name", () => {
    expect(failureOf(() => find("grafnaa"))).toBe('No app named "grafnaa". Did you mean grafana?');
    expect(failureOf(() => find("db"))).toBe('"db" matches 2: db-a, db-b. Name one.');
    expect(failureOf(() => within({ exactNames: true }, () => find("sonarr")))).toContain(
      "Did you mean media-sonarr-1?",
    );
  });
});

test("a slip of the hand is nearer than part of a name", () => {
  expect(nearest("namepsace", ["name", "namespace"])).toEqual(["namespace"]);
});

test("a since that lies in the future is an error, not an empty answer", () => {
  const schema = z.object({ since: timeArgument() });
  expect(() => validateArguments("logs", schema, { since: "in 2h" })).toThrow(/^since lies in the future; it is now /);
  expect(validateArguments("logs", schema, { since: "now" }).since).toBeInstanceOf(Date);
});
