import { EventEmitter } from "node:events";
import type { LogLine } from "@homelab/mcp-core";
import type { WatchEvent } from "../api/collection.js";
import { BUILT_IN_KINDS, groupOf, type Kind, pluralOf } from "../api/kinds.js";
import { pathOf } from "../model/objects.js";
import type { KubeletSummary, KubeObject } from "../model/types.js";
import { newUid } from "./objects.js";

const CHANGES_KEPT = 1000;

/** The state of an in-memory cluster. */
export class Store extends EventEmitter<{ change: [WatchEvent] }> {
  readonly kinds: Kind[] = [...BUILT_IN_KINDS];
  /** By `namespace/pod/container`, with `/previous` for the run before. */
  readonly logs = new Map<string, LogLine[]>();
  readonly summaries = new Map<string, KubeletSummary>();
  /** Nodes whose kubelet cannot be reached. */
  readonly lostNodes = new Set<string>();
  /** Made from a saved file, so what is absent is unknown and not missing. */
  isSnapshot = false;
  version = 1;
  private readonly collections = new Map<Kind, Map<string, KubeObject>>();
  private changes: WatchEvent[] = [];

  constructor(objects: KubeObject[] = []) {
    super();
    this.setMaxListeners(0);
    for (const object of objects) this.put(object);
  }

  /** An object's kind, which is installed if it is new. */
  kindOf(object: KubeObject): Kind {
    const { kind, apiVersion } = object;
    const known = this.kinds.find((each) => each.kind === kind && groupOf(each) === groupOf(object));
    if (known) return known;
    const plural = pluralOf(
      apiVersion.startsWith("metrics.k8s.io/") ? kind.replace("Metrics", "") : kind,
    ).toLowerCase();
    const installed = { kind, apiVersion, plural, isNamespaced: Boolean(object.metadata.namespace), shortNames: [] };
    this.kinds.push(installed);
    return installed;
  }

  list(kind: Kind, namespace?: string): KubeObject[] {
    const entries = [...(this.collections.get(kind) ?? [])].sort(([a], [b]) => (a < b ? -1 : 1));
    return entries.map(([, object]) => object).filter(({ metadata }) => !namespace || metadata.namespace === namespace);
  }

  get(kind: Kind, name: string, namespace?: string): KubeObject | undefined {
    return this.collections.get(kind)?.get(namespace ? `${namespace}/${name}` : name);
  }

  /** Creates or replaces an object, and gives it as stored. */
  put<T extends KubeObject>(object: T): T {
    const kind = this.kindOf(object);
    const collection = this.collections.get(kind) ?? new Map<string, KubeObject>();
    const old = collection.get(pathOf(object));
    const { uid = newUid(), creationTimestamp = new Date().toISOString() } = old?.metadata ?? {};
    const stored = this.record(old ? "MODIFIED" : "ADDED", {
      ...object,
      metadata: { uid, creationTimestamp, ...object.metadata },
    });
    this.collections.set(kind, collection.set(pathOf(object), stored));
    this.emit("change", { type: old ? "MODIFIED" : "ADDED", object: stored });
    return stored;
  }

  remove(object: KubeObject): void {
    if (!this.collections.get(this.kindOf(object))?.delete(pathOf(object))) return;
    this.emit("change", { type: "DELETED", object: this.record("DELETED", object) });
  }

  /** Undefined if some of them are no longer kept. */
  changesSince(version: number): WatchEvent[] | undefined {
    const missed = this.version - version;
    return missed > this.changes.length ? undefined : this.changes.slice(this.changes.length - missed);
  }

  private record<T extends KubeObject>(type: WatchEvent["type"], object: T): T {
    const versioned = { ...object, metadata: { ...object.metadata, resourceVersion: String(++this.version) } };
    if (this.changes.length >= 2 * CHANGES_KEPT) this.changes = this.changes.slice(-CHANGES_KEPT);
    this.changes.push({ type, object: versioned });
    return versioned;
  }
}
