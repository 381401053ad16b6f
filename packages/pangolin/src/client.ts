import {
  cached,
  type Cached,
  type ConnectContext,
  findOne,
  type Http,
  isLabError,
  LabError,
  maskSecrets,
  type Query,
  urlPath,
} from "@homelab/mcp-core";
import * as z from "zod";
import { addressOf, namesOf } from "./resources.js";
import { pagination, resource, type Resource, site, type Site, target, type Target } from "./schemas.js";
import type { settings } from "./settings.js";

const PAGE_SIZE = 500;
const WHERE_IS_THE_API = "The URL must be the integration API's: port 3003, once flags.enable_integration_api is set.";

export class PangolinClient {
  readonly org: string;
  /** Facets that run together share one request; nothing is kept after it. */
  readonly sites: Cached<Site[]>;
  readonly resources: Cached<Resource[]>;
  private readonly http: Http;

  constructor({ org, url, ...rest }: z.output<typeof settings>, { http, closing }: ConnectContext) {
    this.org = org;
    this.http = http({ ...rest, url: url.replace(/(?:\/v1)?\/*$/, "/v1") });
    this.sites = cached(closing, 0, () => this.all(urlPath`/org/${org}/sites`, "sites", site).catch(withApiHint));
    this.resources = cached(closing, 0, () =>
      this.all(urlPath`/org/${org}/resources`, "resources", resource).catch(withApiHint),
    );
  }

  async findResource(name: string): Promise<Resource> {
    const host = name.includes("://") && URL.canParse(name) ? new URL(name).hostname : name;
    return findOne(host, await this.resources(), {
      what: "Pangolin resource",
      names: namesOf,
      label: (one) => `${one.niceId} (${addressOf(one)})`,
    });
  }

  async targets({ resourceId }: Resource): Promise<Target[]> {
    const targets = await this.all(urlPath`/resource/${resourceId}/targets`, "targets", target);
    maskSecrets(targets.flatMap(({ hcHeaders }) => hcHeaders ?? []).flatMap(credentialIn));
    return targets;
  }

  /** Pangolin turns the health check off and drops its headers unless every update repeats them. */
  async updateTarget(current: Target, changes: Partial<Target>): Promise<void> {
    const { targetId, siteId, ip, hcEnabled, hcHeaders } = current;
    const json = { siteId, ip, hcEnabled, hcHeaders, ...changes };
    await this.http.json(urlPath`/target/${targetId}`, { method: "POST", json });
  }

  async setEnabled({ resourceId }: Resource, enabled: boolean): Promise<void> {
    await this.http.json(urlPath`/resource/${resourceId}`, { method: "POST", json: { enabled } });
    this.resources.forget();
  }

  /** Unknown query keys are refused, so the first answer tells how this release pages. */
  private async all<Key extends string, Item>(path: string, key: Key, item: z.ZodType<Item>): Promise<Item[]> {
    const schema = z.object({ data: z.object({ pagination, [key]: z.array(item) }) });
    type Page = Record<Key, Item[]> & { pagination: z.output<typeof pagination> };
    const read = async (query?: Query): Promise<Page> => (await this.http.json(path, { query, schema })).data as Page;

    const first = await read();
    const { total, pageSize } = first.pagination;
    if (first[key].length >= total) return first[key];
    const items: Item[] = [];
    for (let page = 1; items.length < total; page++) {
      const next = await read(pageSize ? { page, pageSize: PAGE_SIZE } : { offset: items.length, limit: PAGE_SIZE });
      if (next[key].length === 0) break;
      items.push(...next[key]);
    }
    return items;
  }
}

/** A Host header holds the resource's own name, which must stay readable. */
function credentialIn({ name, value }: { name: string; value: string }): string[] {
  return /auth|key|token|secret|cookie/i.test(name) ? [value] : [];
}

function withApiHint(error: unknown): never {
  if (!isLabError(error, "not-found")) throw error;
  throw new LabError("settings", error.message, { fix: `Check the organisation id. ${WHERE_IS_THE_API}` });
}
