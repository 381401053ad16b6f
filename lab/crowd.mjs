// Fills the lab's cluster with healthy pods for scale tests: node crowd.mjs COUNT.
// They are real API objects with the status of a real running pod, on nodes that have no kubelet.
import { execFileSync } from "node:child_process";
import { Agent, request } from "node:https";

const PODS_PER_NODE = 100;
const PODS_PER_NAMESPACE = 15;
const kubectl = (...args) => JSON.parse(execFileSync("kubectl", [...args, "-o", "json"], { maxBuffer: 1 << 28 }));
const config = kubectl("config", "view", "--raw");
const agent = new Agent({
  keepAlive: true,
  ca: Buffer.from(config.clusters[0].cluster["certificate-authority-data"], "base64"),
});

function send(method, path, body) {
  const headers = {
    authorization: `Bearer ${config.users[0].user.token}`,
    "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
  };
  return new Promise((resolve, reject) => {
    request(config.clusters[0].cluster.server + path, { method, agent, headers }, (response) => {
      const ok = response.statusCode < 300 || response.statusCode === 409;
      let text = "";
      response.on("data", (chunk) => (text += chunk)).on("end", () => (ok ? resolve() : reject(new Error(text))));
    })
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

const count = Number(process.argv[2]);
const model = kubectl("get", "pods", "-n", "monitoring", "-l", "app=grafana").items.find(
  (pod) => pod.status.phase === "Running",
);
if (!model) throw new Error("Run 'lab seed' first, and wait for grafana to start.");
const node = kubectl("get", "node", model.spec.nodeName);

for (let n = 0; n * PODS_PER_NODE < count; n++) {
  const name = `worker-${n}`;
  const addresses = [
    { type: "InternalIP", address: `127.0.1.${n + 1}` },
    { type: "Hostname", address: name },
  ];
  await send("POST", "/api/v1/nodes", {
    metadata: { name },
    spec: { taints: [{ key: "lab/crowd", effect: "NoSchedule" }] },
    status: { ...node.status, addresses },
  });
}
for (let n = 0; n * PODS_PER_NAMESPACE < count; n++) {
  await send("POST", "/api/v1/namespaces", { metadata: { name: `apps-${n}` } });
  await send("POST", `/api/v1/namespaces/apps-${n}/serviceaccounts`, { metadata: { name: "default" } });
}

let next = 0;
async function work() {
  for (let i; (i = next++) < count;) {
    const pods = `/api/v1/namespaces/apps-${Math.floor(i / PODS_PER_NAMESPACE)}/pods`;
    const app = `app-${Math.floor(i / 3)}`;
    const name = `${app}-${(0x5bd1e995 + Math.floor(i / 3) * 7919).toString(16)}-${(36 ** 4 + ((i * 104729) % 36 ** 4)).toString(36)}`;
    const podIP = `10.80.${i >> 8}.${i & 255}`;
    await send("POST", pods, {
      metadata: { name, labels: { app } },
      spec: { ...model.spec, nodeName: `worker-${Math.floor(i / PODS_PER_NODE)}` },
    });
    await send("PATCH", `${pods}/${name}/status`, { status: { ...model.status, podIP, podIPs: [{ ip: podIP }] } });
  }
}
await Promise.all(Array.from({ length: 8 }, work));
