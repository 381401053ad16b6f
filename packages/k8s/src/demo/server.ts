import { groupBy } from "@homelab/mcp-core";
import { type Context, Hono } from "hono";
import type { WatchEvent } from "../api/collection.js";
import { groupOf, type Kind } from "../api/kinds.js";
import { isKind } from "../model/objects.js";
import { matchesSelector, parseSelector } from "../model/selectors.js";
import type { Store } from "./store.js";

/** What a request's path names. */
export interface Address {
  kind: Kind;
  namespace?: string;
  name?: string;
  subresource?: string;
}

const RESOURCE_PATH =
  /^\/(?:api\/(v1)|apis\/([^/]+\/[^/]+))(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+))?(?:\/(.+))?$/;
const REASONS: Record<number, string> = {
  400: "BadRequest",
  403: "Forbidden",
  404: "NotFound",
  409: "Conflict",
  422: "Invalid",
};

export function failure(code: number, message: string): Response {
  return Response.json(
    { kind: "Status", apiVersion: "v1", status: "Failure", message, reason: REASONS[code], code },
    { status: code },
  );
}

export function addressOf(store: Store, path: string): Address | undefined {
  const [, core, grouped, namespace, plural, name, subresource] = RESOURCE_PATH.exec(path) ?? [];
  const kind = store.kinds.find((each) => each.apiVersion === (core ?? grouped) && each.plural === plural);
  return kind && { kind, namespace, name, subresource };
}

/** The reading half of a Kubernetes API server: discovery, list, get, watch, logs and the kubelet's summary. */
export function apiServer(store: Store): Hono {
  const app = new Hono();
  app.get("/apis", (c) => c.json({ kind: "APIGroupList", groups: groupsOf(store) }));
  app.on("GET", ["/api/v1", "/apis/:group/:version"], (c) => {
    const groupVersion = c.req.path.replace(/^\/apis?\//, "");
    const resources = store.kinds
      .filter(({ apiVersion }) => apiVersion === groupVersion)
      .map(({ kind, plural, isNamespaced, shortNames }) => ({
        name: plural,
        kind,
        namespaced: isNamespaced,
        shortNames,
      }));
    return resources.length > 0 ? c.json({ kind: "APIResourceList", groupVersion, resources }) : c.notFound();
  });
  app.get("*", (c) => {
    const address = addressOf(store, c.req.path);
    if (address) return read(store, address, c);
    return store.isSnapshot ? failure(403, "the --demo-data file holds none") : c.notFound();
  });
  return app.notFound(() => failure(404, "the server could not find the requested resource"));
}

function groupsOf({ kinds }: Store): object[] {
  return [...groupBy(kinds.filter(groupOf), groupOf)].map(([name, members]) => {
    const versions = [...new Set(members.map(({ apiVersion }) => apiVersion))].map((groupVersion) => ({
      groupVersion,
    }));
    return { name, versions, preferredVersion: versions[0] };
  });
}

function read(store: Store, address: Address, c: Context): Response {
  const { kind, namespace, name, subresource } = address;
  if (store.isSnapshot && store.list(kind).length === 0)
    return failure(403, `the --demo-data file holds no ${kind.plural}`);
  if (!name) return c.req.query("watch") ? watch(store, address, c) : list(store, address, c);
  const object = store.get(kind, name, namespace);
  if (!object) return failure(404, `${kind.plural} "${name}" not found`);
  if (!subresource) return c.json(object);
  if (store.isSnapshot) return failure(400, "a --demo-data file holds no logs or measurements");
  const node = isKind(object, "Pod") ? object.spec?.nodeName : name;
  if (node && store.lostNodes.has(node)) return failure(500, `error dialing the kubelet of ${node}: no route to host`);
  if (subresource === "log") return log(store, address, c);
  const summary = subresource === "proxy/stats/summary" && store.summaries.get(name);
  return summary ? c.json(summary) : failure(404, `${kind.plural} have no ${subresource}`);
}

function list(store: Store, { kind, namespace }: Address, c: Context): Response {
  const selector = parseSelector(c.req.query("labelSelector") ?? "");
  const all = store.list(kind, namespace).filter(({ metadata }) => matchesSelector(selector, metadata.labels));
  const [start = 0, version = store.version] = c.req.query("continue")?.split("@").map(Number) ?? [];
  const end = start + Number(c.req.query("limit") ?? all.length);
  return c.json({
    kind: `${kind.kind}List`,
    apiVersion: kind.apiVersion,
    metadata: { resourceVersion: String(version), continue: end < all.length ? `${end}@${version}` : undefined },
    items: all.slice(start, end).map((object) => ({ ...object, kind: undefined, apiVersion: undefined })),
  });
}

function watch(store: Store, { kind, namespace }: Address, c: Context): Response {
  const missed = store.changesSince(Number(c.req.query("resourceVersion") ?? store.version));
  // An expired version is reported inside a successful response.
  if (!missed) return c.json({ type: "ERROR", object: { kind: "Status", reason: "Expired", code: 410 } });
  let stop: () => void;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const send = (event: WatchEvent): void => {
        const isWanted =
          store.kindOf(event.object) === kind && (!namespace || event.object.metadata.namespace === namespace);
        if (isWanted) controller.enqueue(Buffer.from(`${JSON.stringify(event)}\n`));
      };
      const end = (): void => {
        stop();
        controller.close();
      };
      const timer = setTimeout(end, Number(c.req.query("timeoutSeconds") ?? 1800) * 1000).unref();
      stop = () => {
        clearTimeout(timer);
        store.off("change", send);
      };
      missed.forEach(send);
      store.on("change", send);
    },
    cancel: () => stop(),
  });
  return new Response(body, { headers: { "content-type": "application/json" } });
}

function log(store: Store, { namespace, name }: Address, c: Context): Response {
  const { container, previous, sinceTime, tailLines, timestamps } = c.req.query();
  const lines = store.logs.get(`${namespace}/${name}/${container}${previous === "true" ? "/previous" : ""}`);
  if (!lines && previous === "true")
    return failure(400, `previous terminated container "${container}" in pod "${name}" not found`);
  const wanted = (lines ?? [])
    .slice(-Number(tailLines ?? 0))
    .filter(({ time = 0 }) => !sinceTime || time >= Date.parse(sinceTime));
  return c.text(
    wanted.map(({ time = 0, text }) => `${timestamps ? `${new Date(time).toISOString()} ` : ""}${text}\n`).join(""),
  );
}
