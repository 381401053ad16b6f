import { open } from "node:fs/promises";
import { codeOf } from "../upstream/failures.js";

const BLOCK = 64 * 1024;

/** A file in blocks of whole lines, from its end, so that the newest records cost the same however long it is. */
export async function* blocksFromEnd(path: string): AsyncGenerator<string> {
  // Another server may have rotated it away.
  const file = await open(path).catch((error: unknown) =>
    codeOf(error) === "ENOENT" ? undefined : Promise.reject(error),
  );
  if (!file) return;
  try {
    let end = (await file.stat()).size;
    let buffer = Buffer.alloc(BLOCK);
    while (end > 0) {
      const start = Math.max(0, end - buffer.length);
      const { bytesRead } = await file.read(buffer, 0, end - start, start);
      const firstLine = start === 0 ? 0 : buffer.subarray(0, bytesRead).indexOf("\n") + 1;
      const hasWholeLine = start === 0 || (firstLine > 0 && firstLine < bytesRead);
      if (hasWholeLine) {
        yield buffer.toString("utf8", firstLine, bytesRead);
        end = start + firstLine;
      } else {
        buffer = Buffer.alloc(buffer.length * 2);
      }
    }
  } finally {
    await file.close();
  }
}
