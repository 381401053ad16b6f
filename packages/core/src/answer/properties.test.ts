// Properties of the pipeline's steps together, beyond those that each step's own tests hold.
import fc from "fast-check";
import { expect, test } from "vitest";
import { coerce } from "../input/coerce.js";
import { parseTime } from "../input/time.js";
import { within } from "../scope.js";
import { Redactor } from "../secrets/redactor.js";
import { AddressBook } from "./addresses.js";
import type { Answer } from "./answer.js";
import { clip } from "./format.js";
import { BUDGET, Pages } from "./pages.js";

const seed = 20_270_102;
const reader = { caller: "me", askFor: (page: string) => `more page=${page}` };
const secrets = fc.stringMatching(/^[JQXZ][JQXZ0-9@/+&]{14,38}[JQXZ]$/);
const spellingsOf = (secret: string) => [secret, encodeURIComponent(secret), btoa(secret)];

function knowing(secret: string) {
  const redactor = new Redactor();
  redactor.add([secret]);
  return redactor;
}

function piecesIn(text: string, spelling: string) {
  return [spelling.slice(0, 5), spelling.slice(-7, -2)].filter((piece) => text.includes(piece));
}

async function allPages(answer: Answer, redactor: Redactor) {
  const pages = new Pages(new AddressBook([], redactor));
  const read = [await pages.first(answer, redactor, reader)];
  while (read.at(-1)!.nextPage) read.push(await pages.further(read.at(-1)!.nextPage!, reader));
  return read.map(({ text }) => text.replace(/page=\S+/, ""));
}

test("no clip, at any point, leaves a piece of a secret in any encoding", () => {
  const property = fc.property(secrets, (secret) => {
    const redactor = knowing(secret);
    for (const spelling of spellingsOf(secret)) {
      const cuts = Array.from({ length: spelling.length + 12 }, (_, at) =>
        within({ redactor }, () => clip(`it is ${spelling} here`, at + 2)),
      );
      expect(piecesIn(cuts.join("\n"), spelling)).toEqual([]);
    }
  });
  fc.assert(property, { seed, numRuns: 50 });
});

test("no piece of a secret survives where a line is cut or wrapped, or a page ends", async () => {
  const nearCut = fc.tuple(fc.constantFrom(120, 1000, 2000, 4000, BUDGET), fc.nat(60));
  const property = fc.asyncProperty(secrets, nearCut, async (secret, [cut, before]) => {
    for (const spelling of spellingsOf(secret)) {
      const text = `${".".repeat(cut - before)}${spelling} and more`;
      const sections = [{ lines: [text] }, { facts: { a: text } }, { rows: [{ a: text }] }, { quoted: [text] }];
      const answer = { summary: text, sections, next: [text], more: { what: text, sections: () => sections } };
      const pages = await allPages(answer, knowing(secret));
      expect(piecesIn(pages.join("\n"), spelling)).toEqual([]);
      expect(Math.max(...pages.map(({ length }) => length))).toBeLessThanOrEqual(BUDGET);
    }
  });
  await fc.assert(property, { seed, numRuns: 60 });
});

// At this length a pattern that is quadratic takes many minutes, so the test's own time limit finds it.
test("redaction gets through any repeated mix of the words that it looks for", () => {
  const parts = fc.constantFrom(
    ..."password token secret auth key bearer curl mysql eyJ -----BEGIN PRIVATE KEY----- -- -p :// @ = : / a A 0 %3A".split(
      " ",
    ),
    ...` \n"'\\[{<_.`,
  );
  const property = fc.property(fc.array(parts, { minLength: 1, maxLength: 5 }), (chosen) => {
    const unit = chosen.join("");
    const text = `Q7-planted-Z9 ${unit.repeat(300_000 / unit.length)}`;
    expect(knowing("Q7-planted-Z9").redact(text).slice(0, 20)).not.toContain("planted");
  });
  fc.assert(property, { seed, numRuns: 40 });
});

test("coercion leaves a value of the declared type as it is, and reads its text as the same", () => {
  const typed = fc.oneof(
    fc.integer().map((value) => ({ type: "integer", value })),
    fc.double({ min: -1e9, max: 1e9, noNaN: true }).map((value) => ({ type: "number", value: +value.toFixed(3) || 0 })),
    fc.boolean().map((value) => ({ type: "boolean", value })),
  );
  const property = fc.property(typed, ({ type, value }) => {
    expect([value, String(value), ` ${value} `].map((given) => coerce(given, { type }))).toEqual([value, value, value]);
  });
  fc.assert(property, { seed });
});

test("any text is a valid time or no time, and never throws", () => {
  const words = fc.constantFrom(..."now ago in last - + . : T Z 0 9 99999999999 2027 01 e s m h d w y".split(" "), " ");
  const texts = fc.oneof(
    fc.string(),
    fc.array(words).map((chosen) => chosen.join("")),
  );
  const property = fc.property(texts, (text) => {
    expect(parseTime(text, Date.UTC(2027, 0, 2))?.getTime()).not.toBeNaN();
  });
  fc.assert(property, { seed, numRuns: 3000 });
});
