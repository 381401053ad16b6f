import { StringDecoder } from "node:string_decoder";

export interface LogLine {
  text: string;
  /** Epoch milliseconds. */
  time?: number;
}

/** Far longer than any line that is shown, so a secret is whole when it is redacted. */
const LONGEST_LINE = 64 * 1024;

/** A byte stream as batches of lines. Of a line over `longest` characters, only the start is kept. */
export async function* splitLines(chunks: AsyncIterable<Buffer>, longest = LONGEST_LINE): AsyncGenerator<string[]> {
  const decoder = new StringDecoder();
  let unfinished = "";
  for await (const chunk of chunks) {
    const lines = decoder.write(chunk).split("\n");
    lines[0] = unfinished.length < longest ? unfinished + lines[0] : unfinished;
    unfinished = lines.pop() ?? "";
    if (lines.length > 0) yield lines;
  }
  if (unfinished) yield [unfinished];
}

/** A byte stream whose lines each start with an RFC 3339 time, as container runtimes write them. */
export async function* timestampedLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<LogLine[]> {
  for await (const lines of splitLines(chunks)) yield lines.map(splitTimestamp);
}

function splitTimestamp(line: string): LogLine {
  const space = line.indexOf(" ");
  const time = line[10] === "T" && space < 40 ? Date.parse(line.slice(0, space)) : NaN;
  return Number.isNaN(time) ? { text: line } : { text: line.slice(space + 1), time };
}
