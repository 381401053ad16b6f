import type { Http } from "@homelab/mcp-core";
import type { KubeObject } from "../model/types.js";
import { Collection } from "./collection.js";
import { apiPathOf, type Kind } from "./kinds.js";
import { Mirror } from "./mirror.js";

const DROPPED_AFTER = 5 * 60_000;

/** A mirror for each collection that has been read lately. */
export class ListCache {
  private readonly mirrors = new Map<string, Mirror>();

  constructor(
    private readonly http: Http,
    private readonly closing: AbortSignal,
  ) {
    const sweeper = setInterval(() => this.dropIdle(), DROPPED_AFTER / 5).unref();
    closing.addEventListener("abort", () => {
      clearInterval(sweeper);
      this.invalidate();
    });
  }

  async read(kind: Kind, namespace?: string): Promise<readonly KubeObject[]> {
    const whole = namespace ? this.mirrors.get(apiPathOf(kind)) : undefined;
    if (whole?.isFresh) return (await whole.read()).filter(({ metadata }) => metadata.namespace === namespace);
    const path = apiPathOf(kind, namespace);
    const mirror = this.mirrors.get(path) ?? new Mirror(new Collection(this.http, kind, namespace), this.closing);
    this.mirrors.set(path, mirror);
    return mirror.read();
  }

  invalidate(): void {
    for (const mirror of this.mirrors.values()) mirror.invalidate();
  }

  private dropIdle(): void {
    for (const [path, mirror] of this.mirrors)
      if (Date.now() - mirror.lastRead > DROPPED_AFTER) this.mirrors.delete(path);
  }
}
