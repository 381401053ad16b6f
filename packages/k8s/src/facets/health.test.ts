import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { type ClusterOptions, startCluster } from "../../test/cluster.js";
import { mistakesIn } from "../../test/faults/verdict.js";
import { startWatchedServer } from "../../test/faults/watch.js";
import { loadCapture } from "../../test/fixtures/captured.js";
import { failure } from "../demo/server.js";

afterEach(() => void vi.useRealTimers());

async function startCaptured(intercept?: ClusterOptions["intercept"], copiesOfCrash = 0) {
  const { now, objects, logs, summaries } = loadCapture();
  vi.useFakeTimers({ now, toFake: ["Date"] });
  const crash = objects.find(({ kind, metadata }) => kind === "Pod" && metadata.labels?.app === "crash");
  const copies = Array.from({ length: copiesOfCrash }, (_, n) => ({
    ...crash,
    metadata: { name: `copy-${n}`, namespace: "many" },
  }));
  const { store, url, requests } = await startCluster([...objects, ...copies], { logs, intercept });
  for (const [node, summary] of Object.entries(summaries)) store.summaries.set(node, summary);
  const server = await startWatchedServer({ K8S_URL: url });
  onTestFinished(() => server.close());
  return { server, logReads: () => requests.filter(({ pathname }) => pathname.endsWith("/log")).length };
}

/** On a busy machine a read may outlast one call, and is then there for the next. */
const PATIENTLY = { timeout: 40_000, interval: 200 };

test("names every captured fault and nothing else, reads each run's log once, and shows no secret", async () => {
  const { server, logReads } = await startCaptured();
  await expect.poll(async () => mistakesIn((await server.health()).findings), PATIENTLY).toEqual([]);
  const reads = logReads();
  const again = await server.health();
  expect(logReads()).toBe(reads);
  expect(JSON.stringify(again)).not.toContain("canary-");
});

test("with 500 crashing pods and a kubelet that never answers, it still names them and says what it lacks", async () => {
  const hang = (_: Request, { pathname }: URL) =>
    /\/log$|\/proxy\//.test(pathname) ? new Promise<never>(() => {}) : undefined;
  const { server, logReads } = await startCaptured(hang, 500);
  const { findings, gaps } = await server.health();
  expect(
    findings.filter(({ subject, problem }) => subject.startsWith("many/") && problem.startsWith("crash loop")),
  ).toHaveLength(500);
  expect(gaps?.join()).toMatch(/some logs.*no answer/);
  expect(logReads()).toBeLessThanOrEqual(24);
});

test("a pod that is removed before its log is read is no gap", async () => {
  const { server, logReads } = await startCaptured((_, { pathname }) =>
    pathname.endsWith("/log") ? failure(404, "pod not found") : undefined,
  );
  await expect.poll(async () => (await server.health()).gaps, PATIENTLY).toEqual([]);
  expect(logReads()).toBeGreaterThan(0);
});

test("kinds that may not be read are one short gap", async () => {
  const { server } = await startCaptured((_, { pathname }) =>
    /\/(?:nodes|secrets|storageclasses)\b/.test(pathname) ? failure(403, "forbidden") : undefined,
  );
  await expect
    .poll(async () => (await server.health()).gaps, PATIENTLY)
    .toEqual(["Node, StorageClass, TLS Secrets, volume usage (not allowed)"]);
  expect((await server.health()).counts).toEqual([expect.stringMatching(/^pods \d+\/\d+ ready$/)]);
});

test("finds the crashed run's log when the container has moved on since it was listed", async () => {
  let asked = 0;
  const { server } = await startCaptured((_, { pathname }) => {
    if (!/pods\/crash-.*\/log$/.test(pathname)) return undefined;
    return new Response(
      asked++ === 0 ? "unable to retrieve container logs for containerd://1" : "error: disk is full\n",
    );
  });
  const problem = async () =>
    (await server.health()).findings.find(({ subject }) => subject === "faults/crash")?.problem;
  await expect.poll(problem, PATIENTLY).toContain('"disk is full"');
});
