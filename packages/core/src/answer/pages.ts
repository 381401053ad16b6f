import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { LabError } from "../errors.js";
import { within } from "../scope.js";
import type { Redactor } from "../secrets/redactor.js";
import { type AddressBook, hasAddress } from "./addresses.js";
import type { Answer } from "./answer.js";
import { count } from "./format.js";
import { type Line, renderLine, renderSection } from "./render.js";

/** The most characters in any answer. */
export const BUDGET = 8000;
const ROOM_FOR_MORE_NOTE = 250;
const LONGEST_NEXT = 1000;
/** The characters that held answers may keep alive. However large they are, there is room for four. */
const MOST_HELD = 24 * 1024 * 1024;
const USUAL_LINE = 120;

/** An answer from the pipeline itself, with closing lines that the first page always shows. */
export interface FullAnswer extends Answer {
  closing?: string[];
}

export interface Page {
  text: string;
  /** Pass it to the `_more` tool for the rest. */
  nextPage?: string;
}

export interface Reader {
  caller: string;
  /** How this reader asks for a further page. */
  askFor(page: string): string;
  /** Opens every page, to say where its data is from. */
  label?: string;
}

interface Document {
  id: string;
  caller: string;
  /** Lines are rendered late, so they may keep alive all that was read to make them. */
  sourceSize: number;
  lines: Line[];
  more?: { what: string; lines(): Line[] };
}

/** Fits answers to the budget, and keeps what was left out for a quarter of an hour. */
export class Pages {
  private readonly documents = new LRUCache<string, Document>({
    max: 200,
    ttl: 15 * 60_000,
    ttlAutopurge: true,
    maxSize: MOST_HELD,
    sizeCalculation: (document) => Math.min(sizeOf(document), MOST_HELD / 4),
  });

  constructor(readonly addresses: AddressBook) {}

  /** Starts looking up names now, so that a slow answer does not then wait for them as well. */
  prepareNames(): void {
    void this.addresses.namer();
  }

  first(answer: FullAnswer, redactor: Redactor, reader: Reader, sourceSize = 0): Promise<Page> {
    const { more, sections = [], next = [], closing = [] } = answer;
    const document: Document = {
      id: randomUUID().slice(0, 8),
      caller: reader.caller,
      sourceSize,
      lines: [
        renderLine(titleOf(answer, reader), redactor),
        ...sections.flatMap((section) => renderSection(section, redactor)),
      ],
      more: more && {
        what: renderLine(more.what, redactor).text().slice(0, 120),
        // They are built during another call, and what they cut must be redacted with this one's secrets.
        lines: () => within({ redactor }, () => more.sections()).flatMap((section) => renderSection(section, redactor)),
      },
    };
    const ending = closing.map((line) => renderLine(line, redactor).text());
    if (next.length > 0)
      ending.push(
        renderLine(`Next: ${next.join("; ")}`, redactor)
          .text()
          .slice(0, LONGEST_NEXT),
      );
    return this.page(document, 0, ending, reader);
  }

  further(page: string, reader: Reader): Promise<Page> {
    const [, id = "", start = ""] = /^(\w+)-(\d+)$/.exec(page) ?? [];
    const document = this.documents.get(id);
    if (document?.caller === reader.caller) {
      if (document.more && Number(start) === document.lines.length) {
        document.lines = document.lines.concat(document.more.lines());
        document.more = undefined;
      }
      if (Number(start) < document.lines.length) return this.page(document, Number(start), [], reader);
    }
    throw new LabError("not-found", `Page ${page} is unknown or has expired`, { fix: "Repeat the first call." });
  }

  private async page(document: Document, start: number, ending: string[], reader: Reader): Promise<Page> {
    const room = BUDGET - ROOM_FOR_MORE_NOTE - ending.join("\n").length;
    let shown = fill(document.lines, start, room, (text) => text);
    if (shown.hasAddress) shown = fill(document.lines, start, room, await this.addresses.namer());
    if (start > 0 && reader.label) shown.texts.unshift(reader.label);

    const left = document.lines.length - shown.end;
    const what = left > 0 ? count(left, "more line") : document.more?.what;
    if (!what) return { text: [...shown.texts, ...ending].join("\n") };
    this.documents.set(document.id, document);
    const nextPage = `${document.id}-${shown.end}`;
    return { text: [...shown.texts, `For ${what}: ${reader.askFor(nextPage)}`, ...ending].join("\n"), nextPage };
  }
}

export function titleOf({ summary }: Answer, { label }: Reader): string {
  return label ? `${label} ${summary}` : summary;
}

function sizeOf({ lines, sourceSize }: Document): number {
  return lines.reduce((size, line) => size + (line.isQuoted ? line.text().length : USUAL_LINE), sourceSize);
}

interface Filled {
  texts: string[];
  end: number;
  hasAddress: boolean;
}

function fill(lines: Line[], start: number, room: number, addNames: (text: string) => string): Filled {
  const header = lines[start]?.header?.text();
  const filled: Filled = { texts: header ? [header] : [], end: start, hasAddress: false };
  let used = header?.length ?? 0;
  for (let line = lines[start]; line; line = lines[++filled.end]) {
    const text = line.isQuoted ? line.text() : addNames(line.text());
    used += text.length + 1;
    if (used > room && filled.end > start) break;
    filled.texts.push(text.slice(0, room));
    filled.hasAddress ||= !line.isQuoted && hasAddress(text);
  }
  return filled;
}
