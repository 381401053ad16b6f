import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";

const LARGE = 4 * 1024 * 1024;
/** A large body that stalls must not hold up the others for long. */
const LONGEST_WAIT = 2000;

/** Reads one upstream's bodies whole. Large ones take turns, so that many at once need little more memory than one. */
export class BodyReader {
  private lastTurn: Promise<unknown> = Promise.resolve();

  /** By events, because an async iterator costs more than a small body does. */
  async read(response: IncomingMessage, maxBytes: number, tooLarge: () => Error): Promise<string> {
    const received: Buffer[] = [];
    let size = 0;
    let endTurn: (() => void) | undefined;
    const awaitTurn = (): void => {
      const earlier = this.lastTurn;
      this.lastTurn = new Promise<void>((resolve) => (endTurn = resolve));
      response.pause();
      void Promise.race([earlier, sleep(LONGEST_WAIT, undefined, { ref: false })]).then(() => response.resume());
    };
    const take = (chunk: Buffer): void => {
      received.push(chunk);
      size += chunk.length;
      if (size > maxBytes) response.destroy(tooLarge());
      else if (size >= LARGE && !endTurn) awaitTurn();
    };
    try {
      await finished(response.on("data", take));
      return Buffer.concat(received).toString();
    } finally {
      endTurn?.();
    }
  }
}
