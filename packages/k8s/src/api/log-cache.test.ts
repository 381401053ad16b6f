import type { LogLine } from "@homelab/mcp-core";
import { expect, test } from "vitest";
import { startCluster } from "../../test/cluster.js";
import { pod } from "../../test/objects.js";

const START = Date.now() - 3_600_000;
const linesOf = (first: number, length: number, text = "request"): LogLine[] =>
  Array.from({ length }, (_, index) => ({ time: START + first + index, text: `${text} ${first + index}` }));
const echoes = (length: number): LogLine[] => Array.from({ length }, () => ({ time: START + 5000, text: "request" }));
const LOG = linesOf(0, 1000);

/** Searches one log and then another in its place, and gives the second answer and the tails that it took. */
async function searchAfter(before: LogLine[], after: LogLine[]) {
  const web = pod("a/web");
  const { server, store, requests } = await startCluster([web]);
  const search = (log: LogLine[]) => {
    store.logs.set(`a/web/${web.spec.containers[0].name}`, log);
    requests.length = 0;
    return server.ask("k8s_logs", { name: "pod/web", search: "request" });
  };
  await search(before);
  const answer = await search(after);
  return { answer, tails: requests.flatMap(({ searchParams }) => searchParams.get("tailLines") ?? []).map(Number) };
}

test.each([
  ["is unchanged", LOG, "all 1000 lines", 1000],
  ["has grown a little", [...LOG, ...linesOf(1000, 40)], "all 1040 lines", 1040],
])("only the end is read again of a log that %s", async (_, after, extent, matches) => {
  const { answer, tails } = await searchAfter(LOG, after);
  expect(answer).toContain(`read ${extent}`);
  expect(answer).toContain(`; ${matches} with "request"`);
  expect(answer).toContain(`> ${after.at(-1)?.text}`);
  expect(tails).toEqual([100]);
});

test.each([
  ["has grown much", LOG, [...LOG, ...linesOf(1000, 150)]],
  ["was rotated", LOG, linesOf(1000, 20)],
  [
    "is of a new run that says the same",
    LOG,
    LOG.slice(0, 999).map(({ text }, index) => ({ text, time: START + 2000 + index })),
  ],
  ["has had its last line finished", LOG, [...LOG.slice(0, -1), { time: START + 999, text: "request 999 done" }]],
  ["ends in lines that cannot be told apart", [...LOG, ...echoes(10)], [...LOG, ...echoes(30)]],
])("a log is read again whole if it %s", async (_, before, after) => {
  const { answer, tails } = await searchAfter(before, after);
  expect(answer).toContain(`read all ${after.length} lines`);
  expect(tails).toEqual([100, 10_000]);
});

test("a log that grows past the first read's length is read in full", async () => {
  const { answer } = await searchAfter(linesOf(0, 9990), linesOf(0, 10_020));
  expect(answer).toContain("read all 10020 lines");
});
