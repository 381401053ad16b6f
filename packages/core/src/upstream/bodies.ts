import { setTimeout as sleep } from "node:timers/promises";

const LARGE = 4 * 1024 * 1024;
/** A large body that stalls must not hold up the others for long. */
const LONGEST_WAIT = 2000;

/** Reads one upstream's bodies whole. Large ones take turns, so that many at once need little more memory than one. */
export class BodyReader {
  private lastTurn: Promise<unknown> = Promise.resolve();

  async read(chunks: AsyncIterable<Buffer>): Promise<string> {
    const received: Buffer[] = [];
    let size = 0;
    let endTurn: (() => void) | undefined;
    try {
      for await (const chunk of chunks) {
        received.push(chunk);
        size += chunk.length;
        if (size < LARGE || endTurn) continue;
        const earlier = this.lastTurn;
        this.lastTurn = new Promise<void>((resolve) => (endTurn = resolve));
        await Promise.race([earlier, sleep(LONGEST_WAIT, undefined, { ref: false })]);
      }
      return Buffer.concat(received).toString();
    } finally {
      endTurn?.();
    }
  }
}
