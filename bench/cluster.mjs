import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { inTurns, ratioRow, repeated, shown, timed } from "./measure.mjs";
import { aggregator, anyTool, peers } from "./servers.mjs";
import { useOnce, withSession } from "./session.mjs";

export const kubectl = (...args) => execFileSync("kubectl", args, { encoding: "utf8", maxBuffer: 2 ** 28 });

const PEER_ROUNDS = 7;

const ourList = { server: aggregator, tool: "k8s_list_pods", args: {} };
const goList = { server: peers.kubernetesGo, tool: "pods_list", args: {} };
const nodeList = {
  server: peers.kubernetes,
  tool: "kubectl_get",
  args: { resourceType: "pods", allNamespaces: true, output: "wide" },
};

/** Grows the cluster, and gives the number of pods in it. */
export function crowd(count) {
  execFileSync(process.execPath, [`${import.meta.dirname}/../lab/crowd.mjs`, String(count)]);
  return kubectl("get", "pods", "--all-namespaces", "--no-headers").trim().split("\n").length;
}

/** A call's median time on a warm server, its answer, and the server's peak memory afterwards. */
export function warm({ server, tool, args, expected, pause = server.pause }, rounds) {
  return withSession(server, async (session) => {
    const call = server === aggregator ? anyTool(session) : session.call;
    const { ms, value: text } = await repeated(() => call(tool, args), rounds, pause);
    if (expected && !text.includes(expected)) throw new Error(`${server.name}: ${tool} answered ${text.slice(0, 300)}`);
    return { name: server.name, figure: ms, text, memory: session.peakMemory() };
  });
}

export async function bestOf(calls, rounds) {
  const results = [];
  for (const call of calls) results.push(await warm(call, rounds));
  return results.sort((a, b) => a.figure - b.figure)[0];
}

export async function podLists(pods, targets) {
  const size = `${shown(pods)} pods`;
  const rounds = pods > 10_000 ? 3 : PEER_ROUNDS;
  const ours = await warm(ourList, 41);
  const theirs = [await warm(goList, rounds), await warm(nodeList, rounds)];
  const [fastest] = theirs.toSorted((a, b) => a.figure - b.figure);
  const rows = [ratioRow(`List all pods, repeated, ${size}`, "ms", ours, fastest, targets.repeated)];
  if (targets.cold) rows.push(await coldList(size, rounds, targets.cold));
  if (targets.overview) {
    const overview = await warm({ server: aggregator, tool: "lab_overview" }, 41);
    rows.push(ratioRow(`lab_overview, repeated, against one pod list, ${size}`, "ms", overview, fastest, 10));
  }
  if (targets.memory) {
    // The other peer's memory is mostly that of the kubectl that it runs, which is not counted here.
    const [own, peer] = [ours, theirs[0]].map(({ name, memory }) => ({ name, figure: memory }));
    rows.push(ratioRow(`Peak memory, listing ${size}`, "MiB", own, peer, targets.memory));
  }
  return rows;
}

async function coldList(size, rounds, target) {
  await useOnce(aggregator, ({ call }) => call(ourList.tool));
  const results = await inTurns([ourList, goList, nodeList], Math.min(rounds, 5), ({ server, tool, args }) => {
    const start = performance.now();
    return withSession(server, async ({ call }) => {
      await call(tool, args);
      return { name: server.name, ms: performance.now() - start };
    });
  });
  const [ours, ...theirs] = results.map(({ name, ms }) => ({ name, figure: ms }));
  return ratioRow(
    `Start to first pod list, ${size}`,
    "ms",
    ours,
    theirs.sort((a, b) => a.figure - b.figure)[0],
    target,
  );
}

export async function onePod() {
  const podOf = (namespace, app) => {
    const name = kubectl(
      "-n",
      namespace,
      "get",
      "pods",
      "-l",
      `app=${app}`,
      "-o",
      "jsonpath={.items[0].metadata.name}",
    );
    return { name, namespace };
  };
  const grafana = podOf("monitoring", "grafana");
  const described = await warm({ server: aggregator, tool: "k8s_describe", args: grafana }, 201);
  const got = await warm({ server: peers.kubernetesGo, tool: "pods_get", args: grafana }, PEER_ROUNDS);

  // The peers cannot search, so they hand over the whole log.
  const talker = podOf("home", "nextcloud");
  const expected = "cannot reach";
  const search = { server: aggregator, tool: "k8s_logs", args: { ...talker, search: expected }, expected };
  const read = { server: peers.kubernetesGo, tool: "pods_log", args: { ...talker, tail: 5001 }, expected };
  return [
    ratioRow("Describe a pod, repeated", "ms", described, got, 2),
    ratioRow("Search 5,001 log lines, repeated", "ms", await warm(search, 21), await warm(read, PEER_ROUNDS), 1),
    ratioRow("Search 5,001 log lines, the first time", "ms", ...(await firstReads([search, read], grafana)), 1),
  ];
}

/** A repeated search reads only the log's end, so each of these has a new server, which has read another pod's log. */
function firstReads(calls, otherPod) {
  return inTurns(calls, 11, ({ server, tool, args }) =>
    withSession(server, async (session) => {
      const call = server === aggregator ? anyTool(session) : session.call;
      await call(tool, otherPod);
      await sleep(server.pause ?? 100);
      const { ms, value: text } = await timed(() => call(tool, args));
      return { name: server.name, ms, text };
    }),
  ).then((results) => results.map((result) => ({ ...result, figure: result.ms })));
}
