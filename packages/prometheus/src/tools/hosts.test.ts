import { serveStandIn, startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import { prometheus } from "../index.js";

/** What each of 200 machines reads, by the start of a query. The idlest has a full disk, and vm-1 is silent. */
const READINGS: Record<string, (index: number) => number | undefined> = {
  "last_over_time(node_uname_info": () => 1,
  node_uname_info: (index) => (index === 1 ? undefined : 1),
  "1 - avg": (index) => index / 200,
  node_filesystem_avail_bytes: (index) => (index === 0 ? 1e9 : 99e9),
  node_filesystem_size_bytes: () => 99e9,
};

function fetch(request: Request) {
  const query = new URL(request.url).searchParams.get("query")!;
  const [, valueOf] = Object.entries(READINGS).find(([start]) => query.startsWith(start)) ?? [];
  const result = Array.from({ length: 200 }, (_, index) => ({
    metric: { instance: `vm-${index}:9100`, nodename: `vm-${index}`, mountpoint: "/" },
    value: [0, valueOf?.(index)],
  })).filter(({ value }) => value[1] !== undefined);
  return Response.json({ data: { resultType: "vector", result } });
}

test("among many machines, a full disk and a silent exporter are on the first page", async () => {
  const closing = new AbortController();
  const env = { PROMETHEUS_URL: await serveStandIn({ fetch }, closing.signal) };
  const server = await startTestServer({ plugins: [prometheus], env });
  onTestFinished(() => server.close().finally(() => closing.abort()));
  expect(await server.ask("prometheus_hosts")).toMatch(
    /Not reporting: vm-1\nOther disks:\nvm-0 \/ 99% full.*\nFor the other 170 machines/,
  );
});
