import type { KubeConnection } from "@homelab/kube-api";
import {
  type Environment,
  type Http,
  type HttpRequest,
  isLabError,
  type LogLine,
  type LogSource,
  notFound,
  timestampedLines,
  urlPath,
} from "@homelab/mcp-core";
import { ListCache } from "./api/cache.js";
import { Collection } from "./api/collection.js";
import { Discovery } from "./api/discovery.js";
import { apiPathOf, type Kind } from "./api/kinds.js";
import { LogCache } from "./api/log-cache.js";
import { matchesSelector } from "./model/selectors.js";
import type { KubeletSummary, KubeObject, LabelSelector, ObjectOf } from "./model/types.js";

export interface ListFilter {
  namespace?: string;
  selector?: LabelSelector;
  /** A field selector that lets the server leave out what the caller will pass over anyway. Copies ignore it. */
  narrowedTo?: string;
}

export type Connection = Omit<KubeConnection, "prepare"> & Partial<Pick<KubeConnection, "prepare">>;

/** After this long, a refused list of all namespaces is tried again. */
const REFUSAL_KEPT_FOR = 30_000;
/** Always the same list, since what is derived from a list is remembered by its identity. */
const NONE: readonly never[] = [];

/** One cluster. A kind is given as a `Kind`, or in any spelling that kubectl takes. */
export class Cluster {
  readonly http: Http;
  readonly kinds: Discovery;
  private readonly cache: ListCache;
  private readonly isDirect: boolean = false;
  private readonly logs = new LogCache();
  private readonly refusedAt = new Map<string, number>();

  constructor(
    readonly connection: Connection,
    closing: AbortSignal,
    /** This server's own, which tells whether it runs in the cluster. */
    readonly env: Environment = {},
  ) {
    this.http = connection.http;
    this.kinds = new Discovery(this.http, closing);
    this.cache = new ListCache(this.http, closing);
  }

  /**
   * Trimmed objects, which are shared and must not be modified. A user who may not list all namespaces gets
   * those of the context's own, and `limitedTo` then names it.
   */
  async list<Name extends string>(
    kind: Name | Kind,
    { namespace, selector, narrowedTo }: ListFilter = {},
  ): Promise<readonly ObjectOf<Name>[]> {
    const found = await this.kindOf(kind);
    const read = async (within?: string): Promise<readonly KubeObject[]> =>
      this.isDirect
        ? (await new Collection(this.http, found, within).list({ fieldSelector: narrowedTo })).items
        : this.cache.read(found, within);
    const objects = await (namespace && found.isNamespaced ? read(namespace) : this.listEverywhere(found, read));
    const matching = selector ? objects.filter(({ metadata }) => matchesSelector(selector, metadata.labels)) : objects;
    return matching as ObjectOf<Name>[];
  }

  /** The same, but empty for a kind that is not installed. Name its group: "certificates.cert-manager.io". */
  async listIfInstalled<Name extends string>(kind: Name, filter?: ListFilter): Promise<readonly ObjectOf<Name>[]> {
    const found = await this.kinds.find(kind);
    return found ? this.list<Name>(found, filter) : NONE;
  }

  /** The same, but undefined if this user may not list the kind, or the server does not serve it. */
  listIfAllowed<Name extends string>(kind: Name, filter?: ListFilter): Promise<readonly ObjectOf<Name>[] | undefined> {
    return this.list(kind, filter).catch((error: unknown) => {
      if (!isOutOfReach(error)) throw error;
      return undefined;
    });
  }

  /** The namespace to which the last list of this kind, such as "Pod", was limited by the user's rights. */
  limitedTo(kind: string): string | undefined {
    return this.refusedAt.has(kind) ? this.connection.namespace : undefined;
  }

  /** The whole object, straight from the server, or undefined if there is none. It still holds its secrets. */
  async get<Name extends string>(
    kind: Name | Kind,
    name: string,
    namespace?: string,
  ): Promise<ObjectOf<Name> | undefined> {
    const path = apiPathOf(await this.kindOf(kind), namespace ?? this.connection.namespace, name);
    return this.http.json<ObjectOf<Name>>(path).catch((error: unknown) => {
      if (!isLabError(error, "not-found")) throw error;
      return undefined;
    });
  }

  /** Makes a change, after which every list shows it at once. A dry run can use `http`. */
  async change<T = KubeObject>(path: string, request: HttpRequest): Promise<T> {
    try {
      return await this.http.json<T>(path, request);
    } finally {
      this.cache.invalidate();
    }
  }

  /** This cluster with every list straight from the server, for when a copy that is a second old will not do. */
  direct(): Cluster {
    return Object.assign(Object.create(this) as Cluster, { isDirect: true });
  }

  /** The kind of an object, a manifest or an owner reference. */
  kindOf(kind: string | Kind | { apiVersion: string; kind: string }): Promise<Kind> {
    if (typeof kind === "string") return this.kinds.require(kind);
    if ("plural" in kind) return Promise.resolve(kind);
    return this.kinds.require([kind.kind, ...kind.apiVersion.split("/").toReversed()].join("."));
  }

  /** Throws, with near names, if there is no such namespace. The API itself answers with an empty list. */
  async checkNamespace(namespace: string | undefined): Promise<void> {
    if (!namespace) return;
    const names = (await this.listIfAllowed("Namespace"))?.map(({ metadata }) => metadata.name);
    if (names && !names.includes(namespace)) throw notFound("namespace", namespace, names);
  }

  /** One container's log, for `readLogs`. Call `maskSecretsOf` first. */
  logSource(
    { metadata }: KubeObject,
    container: string,
    options: { previous?: boolean; label?: string } = {},
  ): LogSource {
    const { http } = this;
    const path = urlPath`/api/v1/namespaces/${metadata.namespace ?? ""}/pods/${metadata.name}/log`;
    const { label = metadata.name, previous } = options;
    async function* fromKubelet(tailLines: number, since?: Date): AsyncGenerator<LogLine[]> {
      const query = { container, previous, timestamps: true, tailLines, sinceTime: since?.toISOString() };
      yield* timestampedLines((await http.stream(path, { query })).body);
    }
    const key = `${path}/${container}/${previous ? "previous" : "current"}`;
    return {
      label,
      read: ({ since, tail }) => (since ? fromKubelet(tail, since) : this.logs.read(key, tail, fromKubelet)),
    };
  }

  /** A node's own measurements. This needs the right to get nodes/proxy. */
  kubeletSummary(node: string): Promise<KubeletSummary> {
    return this.http.json(urlPath`/api/v1/nodes/${node}/proxy/stats/summary`);
  }

  private async listEverywhere(
    kind: Kind,
    read: (namespace?: string) => Promise<readonly KubeObject[]>,
  ): Promise<readonly KubeObject[]> {
    const { namespace } = this.connection;
    if (Date.now() - (this.refusedAt.get(kind.kind) ?? 0) < REFUSAL_KEPT_FOR) return read(namespace);
    try {
      const objects = await read();
      this.refusedAt.delete(kind.kind);
      return objects;
    } catch (error) {
      if (!kind.isNamespaced || !isForbidden(error)) throw error;
      const objects = await read(namespace);
      this.refusedAt.set(kind.kind, Date.now());
      return objects;
    }
  }
}

export function isForbidden(error: unknown): boolean {
  return isLabError(error) && error.status === 403;
}

/** A list that is refused or not served, which says nothing about the rest of the cluster. */
export function isOutOfReach(error: unknown): boolean {
  return isLabError(error) && (error.status === 403 || error.status === 404);
}
