// How each server is started. Each sees only the environment given here, so it can reach nothing but the lab.
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { plugins } from "../apps/homelab/dist/index.js";

const { PATH, LAB_STATE, BENCH_PEERS, KUBECONFIG, PROMETHEUS_URL, ALERTMANAGER_URL } = process.env;
if (!LAB_STATE || !BENCH_PEERS) throw new Error("Run this with npm run bench.");

const ROOT = join(import.meta.dirname, "..");
const HOME = mkdtempSync(join(LAB_STATE, "bench-"));
/** Inside the lab, nothing listens here. */
const NOWHERE = "http://127.0.0.1:9";

// docker-mcp takes no socket path, so every contestant reaches the lab's engine through this relay.
const relay = createServer({ noDelay: true }, (near) => {
  const far = connect(join(LAB_STATE, "docker.sock"));
  near.on("error", () => far.destroy()).pipe(far);
  far.on("error", () => near.destroy()).pipe(near);
});
await once(relay.listen(0, "127.0.0.1").unref(), "listening");
export const DOCKER_RELAY = `127.0.0.1:${relay.address().port}`;

export const labEnv = {
  PATH,
  HOME,
  KUBECONFIG,
  DOCKER_HOST: `tcp://${DOCKER_RELAY}`,
  PROMETHEUS_URL,
  ALERTMANAGER_URL,
};

function peer(name, command, env = {}) {
  return { name, command, env: { ...labEnv, OTEL_SDK_DISABLED: "true", ENABLE_TELEMETRY: "false", ...env } };
}

function goPeer(name, ...args) {
  const binary = `${name}-linux-amd64`;
  return { ...peer(name, [join(BENCH_PEERS, "node_modules", binary, "bin", binary), ...args]), language: "Go" };
}

function nodePeer(name, args = [], env = {}) {
  const command = [process.execPath, join(BENCH_PEERS, "node_modules/.bin", name), ...args];
  return { ...peer(name, command, env), language: "TypeScript" };
}

export const peers = {
  kubernetesGo: {
    ...goPeer("kubernetes-mcp-server", "--kubeconfig", KUBECONFIG, "--cluster-provider", "kubeconfig"),
    // It limits itself to five requests a second. An untimed pause between calls keeps that out of its figures.
    pause: 400,
  },
  // Its default buffer of 1 MB fails on a large cluster.
  kubernetes: nodePeer("mcp-server-kubernetes", [], { SPAWN_MAX_BUFFER: String(2 ** 29) }),
  docker: nodePeer("docker-mcp", [], { DOCKER_MCP_HOST: labEnv.DOCKER_HOST }),
  prometheus: nodePeer("prometheus-mcp", ["stdio"]),
  prometheusGo: goPeer("mcp-prometheus", "--url", PROMETHEUS_URL),
  alertmanagerGo: goPeer("mcp-alertmanager", "--url", ALERTMANAGER_URL),
  argocd: nodePeer("argocd-mcp", ["stdio"], { ARGOCD_BASE_URL: NOWHERE, ARGOCD_API_TOKEN: "unused" }),
};

function ours(folder, env = {}) {
  const [name, bin] = Object.entries(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin)[0];
  return { name, command: [process.execPath, join(folder, bin)], env: { ...labEnv, ...env } };
}

/** The systems that the lab lacks get their demo's settings, with an address that nothing answers at. */
async function everythingOn() {
  const absent = plugins.filter(({ id }) => !["k8s", "docker", "prometheus", "alertmanager"].includes(id));
  const systems = {};
  for (const { id, demo } of absent) systems[id] = (await demo({ serve: async () => NOWHERE })).settings;
  const file = join(HOME, "everything.yaml");
  writeFileSync(file, JSON.stringify({ systems }, null, 2));
  return { HOMELAB_CONFIG: file, HOMELAB_WRITES: "all" };
}

const everything = await everythingOn();

/** With the lab's four systems on. */
export const aggregator = ours(join(ROOT, "apps/homelab"));
export const fullAggregator = {
  ...ours(join(ROOT, "apps/homelab"), everything),
  name: `homelab-mcp, ${plugins.length} systems on`,
};
export const standalones = readdirSync(join(ROOT, "packages"))
  .filter((id) => plugins.some((plugin) => plugin.id === id) && existsSync(join(ROOT, "packages", id, "dist/bin")))
  .map((id) => ours(join(ROOT, "packages", id), everything));

/** A way to call any tool of the aggregator, listed or not. */
export function anyTool(session) {
  const listed = new Set(session.tools.map(({ name }) => name));
  return (name, args, options) =>
    listed.has(name) ? session.call(name, args, options) : session.call("lab_call", { name, args }, options);
}
