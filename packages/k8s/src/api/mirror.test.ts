import { setTimeout as sleep } from "node:timers/promises";
import { createHomelab } from "@homelab/mcp-core";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { startCluster } from "../../test/cluster.js";
import { pod } from "../../test/objects.js";
import type { Cluster } from "../client.js";
import { apiServer, failure } from "../demo/server.js";
import { Store } from "../demo/store.js";
import { k8s } from "../index.js";

const isWatch = (url: URL) => url.searchParams.has("watch");
const lists = (requests: URL[]) => requests.filter((url) => url.pathname.endsWith("/pods") && !isWatch(url)).length;
const onWatch = (respond: () => Response) => ({
  intercept: (_: Request, url: URL) => (isWatch(url) ? respond() : undefined),
});
const silence = () => new Response(new ReadableStream({ start: (controller) => controller.enqueue(Buffer.from(" ")) }));

async function clientOf(url: string): Promise<Cluster> {
  const homelab = await createHomelab({ plugins: [k8s], env: {}, settings: { systems: { k8s: { url } } } });
  onTestFinished(() => homelab.close());
  return (await homelab.lab.instances[0]!.context()).client as Cluster;
}

/** Stops the clock that freshness is judged by, so that a slow machine cannot make a copy expire. */
const stopClock = () => vi.useFakeTimers({ toFake: ["Date"] });
afterEach(() => vi.useRealTimers());

test("additions, changes and deletions arrive without another list", async () => {
  const store = new Store([pod("a/one"), pod("a/two")]);
  // One long window, since the clock that would measure the next is stopped.
  const intercept = (_: Request, url: URL) =>
    apiServer(store).request(url.href.replace("timeoutSeconds=1", "timeoutSeconds=60"));
  const { server, requests } = await startCluster(store, { intercept });
  stopClock();
  await server.ask("k8s_list_pods");
  store.put(pod("a/three"));
  store.put(pod("a/two", { status: { phase: "Failed" } }));
  store.remove(pod("a/one"));
  await vi.waitFor(
    async () => expect(await server.ask("k8s_list_pods")).toMatch(/Pods: 2\b[^]*a\/three[^]*a\/two \| Failed/),
    10_000,
  );
  expect(await server.ask("k8s_list_pods", { namespace: "a" })).toContain("Pods in a: 2");
  expect(lists(requests)).toBe(1);
});

test.each([
  ["is refused", () => failure(403, "cannot watch")],
  ["fails", () => failure(500, "etcd is gone")],
  ["has expired", () => Response.json({ type: "ERROR", object: { code: 410 } })],
  ["ends at once", () => new Response("")],
  ["breaks off in a line", () => new Response('{"type":"ADDED","obj')],
  ["goes silent", silence],
])("the answer is fresh when the watch %s", async (_, respond) => {
  const { server, store } = await startCluster([pod("a/one")], onWatch(respond));
  await server.ask("k8s_list_pods");
  store.put(pod("a/two"));
  await sleep(1400);
  expect(await server.ask("k8s_list_pods")).toContain("a/two");
});

test("a role without watch is not asked again at every read", async () => {
  const { server, requests } = await startCluster(
    [pod("a/one")],
    onWatch(() => failure(403, "cannot watch")),
  );
  await vi.waitFor(async () => {
    await server.ask("k8s_list_pods");
    expect(lists(requests)).toBeGreaterThan(3);
  }, 10_000);
  expect(requests.filter(isWatch)).toHaveLength(1);
});

test.each([
  ["sleep", 3_600_000],
  ["the clock is set back", -3_600_000],
])("the copy is not trusted after %s", async (_, jump) => {
  const { server, store } = await startCluster([pod("a/one")], onWatch(silence));
  stopClock();
  await server.ask("k8s_list_pods");
  store.put(pod("a/two"));
  expect(await server.ask("k8s_list_pods")).not.toContain("a/two");
  vi.setSystemTime(Date.now() + jump);
  expect(await server.ask("k8s_list_pods")).toContain("a/two");
});

test("a cluster that has gone away is an error, not its last state", async () => {
  let isDown = false;
  const { server } = await startCluster([pod("a/one")], {
    intercept: () => (isDown ? failure(503, "down") : undefined),
  });
  await server.ask("k8s_list_pods");
  isDown = true;
  await sleep(2400);
  expect(await server.fail("k8s_list_pods")).toContain("503");
});

test("a list that hangs does not hold up the next call", async () => {
  let hangs = true;
  const intercept = () => (hangs ? new Promise<undefined>(() => {}) : undefined);
  const { server } = await startCluster([pod("a/one")], { intercept, env: { HOMELAB_TIMEOUT: "2" } });
  expect(await server.fail("k8s_list_pods")).toContain("no answer in 2s");
  hangs = false;
  expect(await server.ask("k8s_list_pods")).toContain("a/one");
});

test("our own change shows at once, although the watch has not told of it", async () => {
  const { url, store } = await startCluster([pod("a/one")], {
    intercept(request, target) {
      if (request.method === "POST") return Response.json(store.put(pod("a/two")));
      return isWatch(target) ? silence() : undefined;
    },
  });
  const client = await clientOf(url);
  stopClock();
  expect(await client.list("Pod")).toHaveLength(1);
  await client.change("/api/v1/namespaces/a/pods", { method: "POST", json: {} });
  expect(await client.list("Pod")).toHaveLength(2);
});

test("listing again keeps the objects that have not changed", async () => {
  const { url, store } = await startCluster([pod("a/one"), pod("a/two")], {
    intercept(request, target) {
      if (request.method === "POST") return Response.json(store.put(pod("a/two", { status: { phase: "Failed" } })));
      return isWatch(target) ? silence() : undefined;
    },
  });
  const client = await clientOf(url);
  const [before] = await client.list("Pod");
  await client.change("/fail", { method: "POST", json: {} });
  const [one, two] = await client.list("Pod");
  expect(one).toBe(before);
  expect(two?.status?.phase).toBe("Failed");
});

test("a plan's lists come from the server, and leave the copy in place", async () => {
  const { url, store, requests } = await startCluster([pod("a/one")], onWatch(silence));
  const client = await clientOf(url);
  stopClock();
  await client.list("Pod");
  store.put(pod("a/two"));
  expect(await client.direct().list("Pod")).toHaveLength(2);
  await client.list("Pod");
  expect(lists(requests)).toBe(2);
});

test("watching stops when nobody reads", async () => {
  const { server, requests } = await startCluster([pod("a/one")]);
  await server.ask("k8s_list_pods");
  stopClock();
  vi.setSystemTime(Date.now() + 120_000);
  await sleep(500);
  const before = requests.length;
  await sleep(2500);
  expect(requests).toHaveLength(before);
});

test("a long list is read in pages, once for all who ask at the same time", async () => {
  const { server, requests } = await startCluster(Array.from({ length: 2500 }, (_, index) => pod(`a/pod-${index}`)));
  stopClock();
  const answers = await Promise.all([1, 2, 3].map(() => server.ask("k8s_list_pods")));
  for (const answer of answers) expect(answer).toContain("Pods: 2500.");
  expect(lists(requests)).toBe(5);
});

test("where listing is slow, a copy catches up by watching instead", async () => {
  const { url, store, requests } = await startCluster([pod("a/one")], {
    async intercept(request, target) {
      if (request.method === "POST") return Response.json(store.put(pod("a/two")));
      return isWatch(target) ? undefined : sleep(2600, undefined);
    },
  });
  const client = await clientOf(url);
  await client.list("Pod");
  await client.change("/create", { method: "POST", json: {} });
  expect(await client.list("Pod")).toHaveLength(2);
  expect(lists(requests)).toBe(1);
});
