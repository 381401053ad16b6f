import { constants, gunzipSync } from "node:zlib";
import { type Http, type HttpResponse, isLabError, LabError, messageOf, type Query } from "@homelab/mcp-core";
import type { KubeObject } from "../model/types.js";

export interface Page {
  metadata?: { resourceVersion?: string; continue?: string };
  items?: KubeObject[] | null;
}

type Download = HttpResponse<AsyncIterable<Buffer>>;

const LARGEST_PAGE = 64 * 1024 * 1024;
/** The API server writes a list's metadata before its items, within this many bytes. */
const HEAD_BYTES = 2000;
const EARLY_TOKEN = /^[^[]*"continue":"([\w=-]+)"/;

/** A list, page by page. Each is asked for once the last begins to arrive, so that the server never waits for us. */
export async function* pagesOf(http: Http, path: string, query: Query): AsyncGenerator<Page | null> {
  const ask = (token?: string): Promise<Download> => {
    // Uncompressed, each object comes in packets of its own, and receiving those costs more than parsing them.
    const headers = { "accept-encoding": "gzip" };
    const download = http.stream(path, { query: { ...query, continue: token }, headers, maxBytes: LARGEST_PAGE });
    // Nobody awaits it if the page before it turns out to be broken.
    download.catch(() => {});
    return download;
  };
  let token: string | undefined;
  for (let next = ask(); ;) {
    let early: string | undefined;
    const askForNext = (head: string): void => {
      early = EARLY_TOKEN.exec(head)?.[1];
      if (early) next = ask(early);
    };
    const page = await readPage(http, await next, askForNext).catch(async (error: unknown) => {
      // A stream's request is retried only until its body begins.
      if (!isLabError(error, "unreachable")) throw error;
      return readPage(http, await ask(token), askForNext);
    });
    token = page?.metadata?.continue;
    yield page;
    if (!token) return;
    if (token !== early) next = ask(token);
  }
}

async function readPage(http: Http, { headers, body }: Download, onHead: (head: string) => void): Promise<Page | null> {
  const decode = (bytes: Buffer): Buffer => (headers["content-encoding"] === "gzip" ? inflate(http, bytes) : bytes);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    const completesHead = size < HEAD_BYTES && size + chunk.length >= HEAD_BYTES;
    if (completesHead) onHead(decode(Buffer.concat(chunks, HEAD_BYTES)).toString("utf8", 0, HEAD_BYTES));
    size += chunk.length;
  }
  return http.parse(decode(Buffer.concat(chunks)).toString()) as Page | null;
}

/** As much as has arrived. A page that was cut short then fails as JSON. */
function inflate(http: Http, bytes: Buffer): Buffer {
  try {
    return gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: LARGEST_PAGE });
  } catch (error) {
    throw new LabError("upstream", `${http.url} sent a list that cannot be unpacked: ${messageOf(error)}`);
  }
}
