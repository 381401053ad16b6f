import { get } from "node:http";
import { text } from "node:stream/consumers";
import { bestOf, warm } from "./cluster.mjs";
import { ratioRow, repeated, shown, tokensOf } from "./measure.mjs";
import { aggregator, anyTool, DOCKER_RELAY, labEnv, peers } from "./servers.mjs";
import { withSession } from "./session.mjs";

const ROUNDS = 401;

const CASES = [
  {
    name: "Instant query",
    url: `${labEnv.PROMETHEUS_URL}/api/v1/query?query=up`,
    ours: { tool: "prometheus_query", args: { query: "up" } },
    theirs: [
      { server: peers.prometheusGo, tool: "query", args: { promql: "up" }, expected: "nas" },
      { server: peers.prometheus, tool: "prometheus_query", args: { query: "up" }, expected: "nas" },
    ],
  },
  {
    name: "Container list",
    url: `http://${DOCKER_RELAY}/containers/json?all=true`,
    ours: { tool: "docker_list_containers" },
    theirs: [{ server: peers.docker, tool: "docker_container_list", args: { all: true }, expected: "pihole" }],
  },
  {
    name: "Alerts",
    url: `${labEnv.ALERTMANAGER_URL}/api/v2/alerts`,
    ours: { tool: "alertmanager_alerts" },
    theirs: [{ server: peers.alertmanagerGo, tool: "getAlerts", expected: "TargetDown" }],
  },
];

/** Docker's diagnosis is shared between calls for less than this, so these calls pay for all of it. */
const APART = { ...CASES[1], name: "Container list, a second apart", pause: 1000, rounds: 9 };

/** What a call adds to the request that it cannot avoid. */
export async function smallCalls() {
  const rows = [];
  for (const { name, url, ours, theirs, pause, rounds = ROUNDS } of [...CASES, APART]) {
    const bare = await repeated(async () => text(await new Promise((resolve) => get(url, resolve))), rounds, pause);
    const own = await warm({ server: aggregator, ...ours, pause }, rounds);
    const peer = await bestOf(
      theirs.map((call) => ({ ...call, pause })),
      rounds,
    );
    const added = own.figure - bare.ms;
    rows.push({
      Case: name,
      Ours: `${shown(own.figure)} ms`,
      Against: `${shown(bare.ms)} ms, bare request (${shown(peer.figure)} ms, ${peer.name})`,
      Result: `${added < 0 ? "" : "+"}${shown(added)} ms`,
      Target: "+1 ms",
      Holds: added <= 1 ? "yes" : "**no**",
      "Tokens, ours / theirs": tokensOf(own, peer),
    });
  }
  return rows;
}

/** One aggregator against the five servers that it replaces, each after the same few calls. */
export async function memoryTogether(pods) {
  const ours = await withSession(aggregator, async (session) => {
    const calls = [{ tool: "k8s_list_pods" }, { tool: "lab_overview" }, ...CASES.map((each) => each.ours)];
    for (const { tool, args } of calls) await repeated(() => anyTool(session)(tool, args), 9);
    return session.peakMemory();
  });
  let theirs = await withSession(peers.argocd, ({ peakMemory }) => peakMemory());
  const calls = [{ server: peers.kubernetesGo, tool: "pods_list" }, ...CASES.map((each) => each.theirs[0])];
  for (const call of calls) theirs += (await warm(call, 9)).memory;
  const peer = { name: "five peers together", figure: theirs };
  return [ratioRow(`Peak memory, aggregator, ${pods} pods`, "MiB", { figure: ours }, peer, 2)];
}
