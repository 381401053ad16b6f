import { type Http, LabError, splitLines } from "@homelab/mcp-core";
import { pathOf } from "../model/objects.js";
import type { KubeObject } from "../model/types.js";
import { apiPathOf, type Kind } from "./kinds.js";
import { pagesOf } from "./pages.js";
import { shareWith } from "./share.js";
import { trim } from "./trim.js";

/** Bounds what is held untrimmed at one time. */
const PAGE_SIZE = 500;
const LARGEST_OBJECT = 16 * 1024 * 1024;

interface ListOptions {
  fieldSelector?: string;
  /** By path. One that has not changed is given again, so that what was derived from it still holds. */
  known?: ReadonlyMap<string, KubeObject>;
  onPage?(): void;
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

  async list({ fieldSelector, known, onPage }: ListOptions): Promise<{ items: KubeObject[]; version?: string }> {
    const items: KubeObject[] = [];
    let version: string | undefined;
    // Secrets and ConfigMaps can each be a megabyte, and Helm keeps many such.
    const limit = /^(?:Secret|ConfigMap|CustomResourceDefinition)$/.test(this.kind.kind) ? 50 : PAGE_SIZE;
    for await (const page of pagesOf(this.http, this.path, { limit, fieldSelector })) {
      if (page?.items === undefined) {
        throw new LabError("upstream", `${this.http.url} did not answer with a list of ${this.kind.plural}`, {
          fix: "Check that it is a Kubernetes API server.",
        });
      }
      for (const item of page.items ?? []) {
        const earlier = known?.get(pathOf(item));
        // Replicas are listed next to each other, and are mostly the same.
        items.push(earlier && isSameVersion(earlier, item) ? earlier : shareWith(items.at(-1), trim(item, this.kind)));
      }
      version = page.metadata?.resourceVersion;
      onPage?.();
    }
    return { items, version };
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

function isSameVersion({ metadata: a }: KubeObject, { metadata: b }: KubeObject): boolean {
  return Boolean(a.resourceVersion) && a.resourceVersion === b.resourceVersion && a.uid === b.uid;
}
