import {
  cached,
  type Cached,
  explain,
  type Http,
  isLabError,
  LabError,
  nearest,
  quote,
  withDeadline,
} from "@homelab/mcp-core";
import type { V1APIGroupList, V1APIResourceList } from "@kubernetes/client-node";
import { apiRootOf, BUILT_IN_KINDS, groupOf, isSpelled, type Kind, namesOf } from "./kinds.js";

const KEPT_FOR = 30_000;
/** An aggregated API whose pod is gone can hang, and must not hold up the others. */
const GROUP_LIMIT = 3000;

interface Served {
  kinds: Kind[];
  /** Why some API versions could not be read. */
  failures: string[];
}

/** Finds kinds by any spelling that kubectl takes. It asks only for the API groups that a spelling could mean. */
export class Discovery {
  private readonly versions: Cached<string[]>;
  private readonly served = new Map<string, Cached<Served>>();
  private readonly builtIn = new Map(BUILT_IN_KINDS.flatMap((kind) => namesOf(kind).map((name) => [name, kind])));

  constructor(
    private readonly http: Http,
    private readonly closing: AbortSignal,
  ) {
    this.versions = cached(closing, KEPT_FOR, async () => {
      const { groups = [] } = await withDeadline("The API server", 2 * GROUP_LIMIT, () =>
        http.json<V1APIGroupList>("/apis"),
      );
      const preferredFirst = groups.flatMap(({ preferredVersion, versions }) =>
        [preferredVersion ?? [], versions].flat(),
      );
      return [...new Set(["v1", ...preferredFirst.map(({ groupVersion }) => groupVersion)])];
    });
  }

  /** Undefined if the kind is not installed. If its API is installed and broken, that is an error. */
  async find(spelling: string): Promise<Kind | undefined> {
    const wanted = spelling.trim().toLowerCase();
    const named = this.builtIn.get(wanted.split(".")[0] ?? "");
    const known = named && isSpelled(named, wanted) ? named : undefined;
    if (known) return known;
    const group = wanted.replace(/^[^.]*\.?(?:v\d\w*(?:\.|$))?/, "");
    const { kinds, failures } = await this.load(group);
    const kind = kinds.find((candidate) => isSpelled(candidate, wanted));
    if (!kind && group && failures[0]) throw new LabError("upstream", failures[0]);
    return kind;
  }

  async require(spelling: string): Promise<Kind> {
    const known = await this.find(spelling);
    if (known) return known;
    // It may have been installed a moment ago.
    this.forget();
    const installed = await this.find(spelling);
    if (installed) return installed;
    const { kinds, failures } = await this.load("");
    const near = nearest(spelling.split(".")[0] ?? "", kinds.flatMap(namesOf));
    const advice = near.length > 0 ? `Did you mean ${near.join(" or ")}?` : "k8s_list kind=crd shows the custom ones.";
    throw new LabError("not-found", `This cluster has no kind ${quote(spelling)}`, {
      fix: [advice, ...failures].join(" "),
    });
  }

  forget(): void {
    this.versions.forget();
    this.served.clear();
  }

  private async load(groupPrefix: string): Promise<Served> {
    const versions = (await this.versions()).filter((apiVersion) => groupOf({ apiVersion }).startsWith(groupPrefix));
    const parts = await Promise.all(versions.map((apiVersion) => this.loaderOf(apiVersion)()));
    return { kinds: parts.flatMap(({ kinds }) => kinds), failures: parts.flatMap(({ failures }) => failures) };
  }

  private loaderOf(apiVersion: string): Cached<Served> {
    const loader = this.served.get(apiVersion) ?? cached(this.closing, KEPT_FOR, () => this.readVersion(apiVersion));
    this.served.set(apiVersion, loader);
    return loader;
  }

  private async readVersion(apiVersion: string): Promise<Served> {
    try {
      const { resources } = await withDeadline("It", GROUP_LIMIT, () =>
        this.http.json<V1APIResourceList>(apiRootOf(apiVersion)),
      );
      const kinds = resources
        .filter(({ name }) => !name.includes("/"))
        .map(({ kind, name, namespaced, shortNames = [] }) => ({
          kind,
          apiVersion,
          plural: name,
          isNamespaced: namespaced,
          shortNames,
        }));
      return { kinds, failures: [] };
    } catch (error) {
      const reason = (isLabError(error) && error.reason) || explain(error);
      return { kinds: [], failures: [`The API ${apiVersion} is not answering (${reason}).`] };
    }
  }
}
