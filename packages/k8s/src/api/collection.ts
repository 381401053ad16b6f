import { setImmediate } from "node:timers/promises";
import { type Http, type HttpResponse, LabError, splitLines } from "@homelab/mcp-core";
import type { KubeObject } from "../model/types.js";
import { apiPathOf, type Kind } from "./kinds.js";
import { trim } from "./trim.js";

/** Bounds what is held untrimmed at one time. */
const PAGE_SIZE = 1000;
const LARGEST_OBJECT = 16 * 1024 * 1024;
/** The API server writes a list's metadata before its items. */
const EARLY_TOKEN = /^[^[]*"continue":"([\w=-]+)"/;

interface Page {
  metadata?: { resourceVersion?: string; continue?: string };
  items?: KubeObject[] | null;
}

export interface WatchEvent {
  type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK" | "ERROR";
  object: KubeObject;
}

/** The objects of one kind, in one namespace or in all, as the API server lists and watches them. */
export class Collection {
  private readonly path: string;

  constructor(
    private readonly http: Http,
    private readonly kind: Kind,
    namespace?: string,
  ) {
    this.path = apiPathOf(kind, namespace);
  }

  async list(onPage: () => void): Promise<{ items: KubeObject[]; version?: string }> {
    const items: KubeObject[] = [];
    let version: string | undefined;
    for await (const page of this.pages()) {
      if (page?.items === undefined) {
        throw new LabError("upstream", `${this.http.url} did not answer with a list of ${this.kind.plural}`, {
          fix: "Check that it is a Kubernetes API server.",
        });
      }
      for (const item of page.items ?? []) items.push(trim(item, this.kind));
      version = page.metadata?.resourceVersion;
      onPage();
    }
    return { items, version };
  }

  /** Each page is asked for before the last is parsed, so that the server and we work at the same time. */
  private async *pages(): AsyncGenerator<Page | null> {
    // Secrets and ConfigMaps can each be a megabyte, and Helm keeps many such.
    const limit = /^(?:Secret|ConfigMap|CustomResourceDefinition)$/.test(this.kind.kind) ? 50 : PAGE_SIZE;
    const ask = (token?: string): Promise<HttpResponse<string>> => {
      const answer = this.http.text(this.path, { query: { limit, continue: token } });
      // Nobody awaits it if the page before it turns out to be broken.
      answer.catch(() => {});
      return answer;
    };
    for (let next = ask(); ;) {
      const { body } = await next;
      const early = EARLY_TOKEN.exec(body.slice(0, 2000))?.[1];
      if (early) {
        next = ask(early);
        // Lets the request leave.
        await setImmediate();
      }
      const page = this.http.parse(body) as Page | null;
      yield page;
      const token = page?.metadata?.continue;
      if (!token) return;
      if (token !== early) next = ask(token);
    }
  }

  /** What has changed since `version`, until the server ends the watch after `seconds`. */
  async *watch(version: string, seconds: number): AsyncGenerator<WatchEvent> {
    const query = { watch: true, resourceVersion: version, timeoutSeconds: seconds, allowWatchBookmarks: true };
    const { body } = await this.http.stream(this.path, { query });
    for await (const lines of splitLines(body, LARGEST_OBJECT)) {
      for (const line of lines) {
        const { type, object } = JSON.parse(line) as WatchEvent;
        if (type === "ERROR") throw new LabError("upstream", "The watch has expired");
        yield { type, object: trim(object, this.kind) };
      }
    }
  }
}
