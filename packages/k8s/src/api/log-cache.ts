import type { LogLine } from "@homelab/mcp-core";
import { LRUCache } from "lru-cache";

/** The newest `tail` lines, from the kubelet. */
type ReadTail = (tail: number) => AsyncIterable<LogLine[]>;

interface Copy {
  lines: LogLine[];
  /** The longest tail that it can answer. */
  reach: number;
}

/** This many lines take a kubelet little longer to send than one does. */
const PROBE_LINES = 100;
const LEAST_KEPT = 3 * PROBE_LINES;
/** Fewer could be the same words written again within a millisecond. */
const LEAST_OVERLAP = 5;
const BYTES_A_LINE = 120;
const LARGEST_COPY = 4 * 1024 * 1024;
const KEPT_FOR = 2 * 60_000;

/**
 * A kubelet sends each line on its own, which is slow, and one search is often followed by another. A log file is only
 * added to, so if its newest lines carry on from a copy's last ones, the copy and those lines are the log. After a
 * rotation or a restart, or if much was written since, they do not, and the log is read again.
 */
export class LogCache {
  private readonly copies = new LRUCache<string, Copy>({
    maxSize: 4 * LARGEST_COPY,
    maxEntrySize: LARGEST_COPY,
    sizeCalculation: ({ lines }) => sizeOf(lines),
    ttl: KEPT_FOR,
    ttlAutopurge: true,
  });

  async *read(key: string, tail: number, readTail: ReadTail): AsyncGenerator<LogLine[]> {
    if (tail < LEAST_KEPT) return yield* readTail(tail);
    const copy = this.copies.get(key);
    const added = copy && copy.reach >= tail ? linesAfter(copy.lines, await collect(readTail(PROBE_LINES))) : undefined;
    if (!copy || !added) return yield* this.readAndKeep(key, tail, readTail);
    const lines = copy.lines.concat(added).slice(-copy.reach);
    this.copies.set(key, { lines, reach: copy.reach });
    yield lines.slice(-tail);
  }

  private async *readAndKeep(key: string, tail: number, readTail: ReadTail): AsyncGenerator<LogLine[]> {
    const batches: LogLine[][] = [];
    let size = 0;
    for await (const batch of readTail(tail)) {
      size += sizeOf(batch);
      if (size <= LARGEST_COPY) batches.push(batch);
      yield batch;
    }
    if (size > LARGEST_COPY) return;
    const lines = batches.flat();
    if (lines.length >= LEAST_KEPT) this.copies.set(key, { lines, reach: tail });
    else this.copies.delete(key);
  }
}

/** The lines of `newest` that follow `known`, or undefined unless the two overlap in exactly one way. */
function linesAfter(known: LogLine[], newest: LogLine[]): LogLine[] | undefined {
  const ends = newest.flatMap((line, index) => (isSame(line, known.at(-1)) ? index + 1 : []));
  const [overlap = 0] = ends;
  if (ends.length > 1 || overlap < LEAST_OVERLAP) return undefined;
  const continues = known.slice(-overlap).every((line, index) => isSame(line, newest[index]));
  return continues ? newest.slice(overlap) : undefined;
}

function isSame(line: LogLine, other?: LogLine): boolean {
  return line.time !== undefined && line.time === other?.time && line.text === other.text;
}

function sizeOf(lines: LogLine[]): number {
  return lines.reduce((sum, { text }) => sum + text.length + BYTES_A_LINE, 0);
}

async function collect(batches: AsyncIterable<LogLine[]>): Promise<LogLine[]> {
  const lines: LogLine[] = [];
  for await (const batch of batches) lines.push(...batch);
  return lines;
}
