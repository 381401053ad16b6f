import { type LogAnswer, type LogLine, type LogQuery, readLogs, timestampedLines, urlPath } from "@homelab/mcp-core";
import type { Details } from "./api.js";
import type { DockerClient } from "./client.js";
import { findGroup } from "./find.js";

const HEADER_BYTES = 8;
/** The engine cuts a line into parts of this size, and gives each part a timestamp. */
const PART_BYTES = 16 * 1024;
const NEWLINE = Buffer.from("\n");

export async function logsOf(client: DockerClient, name: string, query: LogQuery): Promise<LogAnswer> {
  const { title, members } = findGroup(name, await client.containers());
  const sources = members.map(({ id, name: label }) => ({
    label,
    async *read(window: { since?: Date; tail: number }): AsyncGenerator<LogLine[]> {
      yield* logLines(client, await client.inspect(id), window);
    },
  }));
  return readLogs(title, sources, query);
}

export async function lastLines(client: DockerClient, details: Details, tail: number, since?: Date): Promise<string[]> {
  const lines: string[] = [];
  for await (const batch of logLines(client, details, { tail, since })) lines.push(...batch.map(({ text }) => text));
  return lines;
}

async function* logLines(
  client: DockerClient,
  { Id, Config }: Details,
  { since, tail }: { since?: Date; tail: number },
): AsyncGenerator<LogLine[]> {
  const query = { stdout: true, stderr: true, timestamps: true, tail, since: since && (+since / 1000).toFixed(3) };
  const body = await client.stream(urlPath`/containers/${Id}/logs`, { query });
  yield* timestampedLines(Config.Tty ? body : withoutFrames(body));
}

/** Without a terminal, each message has a header: its stream in byte 0 and its length in bytes 4 to 7. */
export async function* withoutFrames(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let unread: Buffer = Buffer.alloc(0);
  let unfinishedStream: number | undefined;
  for await (const chunk of chunks) {
    unread = Buffer.concat([unread, chunk]);
    const output: Buffer[] = [];
    while (unread.length >= HEADER_BYTES && unread.length >= HEADER_BYTES + unread.readUInt32BE(4)) {
      const [stream, end] = [unread[0], HEADER_BYTES + unread.readUInt32BE(4)];
      const message = unread.subarray(HEADER_BYTES, end);
      unread = unread.subarray(end);
      const continues = stream === unfinishedStream;
      if (unfinishedStream !== undefined && !continues) output.push(NEWLINE);
      output.push(continues ? message.subarray(message.indexOf(" ") + 1) : message);
      const isEnded = message.at(-1) === NEWLINE[0];
      unfinishedStream = !isEnded && message.length >= PART_BYTES ? stream : undefined;
      if (!isEnded && unfinishedStream === undefined) output.push(NEWLINE);
    }
    yield Buffer.concat(output);
  }
}
