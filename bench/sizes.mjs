// Inputs far beyond the usual, on the lab's real servers: the answer's size, and the memory that it took.
import { execFileSync } from "node:child_process";
import { printTable, timed } from "./measure.mjs";
import { aggregator, anyTool, labEnv } from "./servers.mjs";
import { withSession } from "./session.mjs";

const docker = (...args) => execFileSync("docker", args, { stdio: "ignore" });
const LOGS = {
  "long-log": `seq 300000 | sed 's/.*/INFO request & was served from the cache in 12 ms for a client that asked for it once more today/'`,
  "long-line": `head -c 5000000 /dev/zero | tr '\\0' x; echo; echo done`,
};
const MIXED = ["lab_overview", "k8s_list_pods", "docker_list_containers", "alertmanager_alerts", "lab_changes"];

const CASES = {
  "A 30 MB log": (call) => call("docker_logs", { name: "long-log" }),
  "One 5 MB line": (call) => call("docker_logs", { name: "long-line" }),
  "A range query over every series": (call) => call("prometheus_query", { query: '{__name__=~".+"}', since: "15m" }),
  "50 calls at once": async (call) => {
    const answers = await Promise.all(Array.from({ length: 50 }, (_, index) => call(MIXED[index % MIXED.length])));
    return answers.sort((a, b) => b.length - a.length)[0];
  },
  "2,000 alerts": (call) => call("alertmanager_alerts"),
};

async function postAlerts(count, endsAt) {
  const alerts = Array.from({ length: count }, (_, index) => ({
    labels: { alertname: `Bench${index % 40}`, instance: `host-${index}:9100`, severity: "warning" },
    annotations: { summary: `Something is wrong with host-${index}` },
    endsAt,
  }));
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(alerts) };
  const response = await fetch(`${labEnv.ALERTMANAGER_URL}/api/v2/alerts`, request);
  if (!response.ok) throw new Error(await response.text());
}

export async function sizes() {
  for (const [name, script] of Object.entries(LOGS)) {
    docker("run", "--detach", "--name", name, "lab/busybox:1", "sh", "-c", script);
    docker("wait", name);
  }
  const rows = [];
  for (const [name, ask] of Object.entries(CASES)) {
    if (name === "2,000 alerts") await postAlerts(2000);
    await withSession(aggregator, async (session) => {
      const before = session.memory();
      const { ms, value } = await timed(() => ask(anyTool(session)));
      const added = session.peakMemory() - before;
      const holds = value.length <= 8000 && added < 100 ? "yes" : "**no**";
      rows.push({ Case: name, ms, Characters: value.length, "MiB added": added, Holds: holds });
    });
  }
  await postAlerts(2000, new Date());
  docker("rm", ...Object.keys(LOGS));
  printTable("Large inputs, first call: at most 8,000 characters, and under 100 MiB added", rows);
}
