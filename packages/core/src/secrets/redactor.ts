import { isOrdinaryWord, MASK } from "./names.js";
import { maskShapes } from "./shapes.js";

/** Where an ordinary word stands as a credential although no name says so. */
const CREDENTIAL_POSITION = String.raw`(?<=(?:(?:^|\s)-[pPaw] ?|(?:[Pp]assword|[Pp]asswd|[Tt]oken|AUTH)(?: is)?:? ["']?|(?:-u|--user) [\w.-]{1,64}:))`;

/** Masks known secret values, in the encodings that they travel in, and anything shaped like a credential. */
export class Redactor {
  private readonly spellings = new Set<string>();
  private readonly ordinaryWords = new Set<string>();
  private ordinaryPattern?: RegExp;

  /** A call's redactor has the lab's as its parent, which knows the configured credentials. */
  constructor(private readonly parent?: Redactor) {}

  add(values: Iterable<string | undefined>): void {
    for (const given of values) {
      const value = given?.trim();
      if (!value || this.spellings.has(value)) continue;
      if (isOrdinaryWord(value)) {
        this.ordinaryWords.add(value.replace(/[^\w]/g, "\\$&"));
        this.ordinaryPattern = undefined;
      } else {
        for (const spelling of spellingsOf(value)) this.spellings.add(spelling);
      }
    }
  }

  redact(text: string): string {
    return maskShapes(this.maskOrdinaryWords(maskRanges(text, this.rangesIn(text))));
  }

  private rangesIn(text: string): Range[] {
    const ranges = this.parent?.rangesIn(text) ?? [];
    for (const spelling of this.spellings) {
      for (let at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + spelling.length)) {
        ranges.push([at, at + spelling.length]);
      }
    }
    return ranges;
  }

  private maskOrdinaryWords(text: string): string {
    const inherited = this.parent?.maskOrdinaryWords(text) ?? text;
    if (this.ordinaryWords.size === 0) return inherited;
    this.ordinaryPattern ??= new RegExp(`${CREDENTIAL_POSITION}(?:${[...this.ordinaryWords].join("|")})(?!\\w)`, "g");
    return inherited.replace(this.ordinaryPattern, MASK);
  }
}

type Range = [start: number, end: number];

/** Masks by position, so that of two overlapping secrets neither leaves a remainder. */
function maskRanges(text: string, ranges: Range[]): string {
  let masked = "";
  let copied = 0;
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    if (start >= copied) masked += text.slice(copied, start) + MASK;
    copied = Math.max(copied, end);
  }
  return masked + text.slice(copied);
}

function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const encoded = encodeURIComponent(bytes.toString());
  const derived = [
    encoded,
    encoded.replace(/%../g, (escape) => escape.toLowerCase()),
    new URLSearchParams([["", value]]).toString().slice(1),
    JSON.stringify(value).slice(1, -1),
    bytes.toString("base64"),
    ...base64Cores(bytes),
    // Logs are read a line at a time, so a key must be recognised by each of its lines.
    ...value
      .split("\n")
      .map((line) => line.trim())
      .filter((line) => /^\S{16,}$/.test(line)),
  ];
  return [value, ...derived.filter((spelling) => spelling.length >= 6)];
}

/** The characters that these bytes always give inside a longer base64 text, at each of three alignments. */
function base64Cores(bytes: Buffer): string[] {
  return [0, 1, 2].flatMap((skipped) => {
    const aligned = bytes.subarray(skipped, bytes.length - ((bytes.length - skipped) % 3));
    return [aligned.toString("base64"), aligned.toString("base64url")];
  });
}
