import { spawnSync } from "node:child_process";
import { inTurns, printTable, ratioRow, timed, tokensIn } from "./measure.mjs";
import { aggregator, fullAggregator, peers, standalones } from "./servers.mjs";
import { useOnce, withSession } from "./session.mjs";

const ROUNDS = 7;

function timeStart(server) {
  const start = performance.now();
  return withSession(server, ({ listing, peakMemory }) => {
    return { ...server, ms: performance.now() - start, text: listing, memory: peakMemory() };
  });
}

/** From spawning a server to holding its tool list. */
export async function startUp() {
  const ours = [fullAggregator, aggregator, ...standalones];
  const uncached = await inTurns(ours, ROUNDS, (server) =>
    timeStart({ ...server, env: { ...server.env, NODE_DISABLE_COMPILE_CACHE: "1" } }),
  );
  // With a call, because the code that it adds to the cache lengthens later starts.
  for (const server of ours) await useOnce(server, ({ call, tools }) => call(tools[0].name, {}, { mayFail: true }));
  const figures = await inTurns([...Object.values(peers), ...ours], ROUNDS, timeStart);
  const [bare] = await inTurns([process.execPath], ROUNDS, (node) =>
    timed(() => spawnSync(node, ["-e", ""], { env: {} })),
  );
  printTable("Start to tool list", [
    ...figures.map(({ name, command, language = "ours", ms, memory, text }) => {
      const first = uncached.find((server) => server.command === command)?.ms;
      return { Server: name, Kind: language, ms, "ms, first start ever": first, MiB: memory, Tokens: tokensIn(text) };
    }),
    { Server: "bare Node", ms: bare.ms },
  ]);

  const fastestFirst = figures.map((each) => ({ ...each, figure: each.ms })).sort((a, b) => a.ms - b.ms);
  const best = fastestFirst.find(({ language }) => language === "TypeScript");
  const slowest = fastestFirst.findLast(({ name }) => standalones.some((server) => server.name === name));
  const full = fastestFirst.find(({ name }) => name === fullAggregator.name);
  return [
    ratioRow(`Start to tool list, slowest standalone (${slowest.name})`, "ms", slowest, best, 2),
    ratioRow(`Start to tool list, ${full.name}`, "ms", full, best, 2),
  ];
}
