import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, onTestFinished, test } from "vitest";
import { clusterObject, object } from "./faults/objects.js";
import { apply, kubectl } from "./faults/plant.js";
import { startWatchedServer } from "./faults/watch.js";

const SEEDED = [
  'backup/restic (CronJob): never succeeded; exit 11: "repository is already locked exclusively"',
  "home/home-assistant: not ready; probe port 8080 refused, container declares 8123",
  "home/mosquitto (Service): no endpoints; selects app=mosquito, nearest pod has app=mosquitto",
  'media/plex: pending; claim library wants StorageClass "longhron", which does not exist',
  "media/radarr: cannot pull localhost:5000/radarr:5.99: connection refused",
  "media/sonarr: cannot start; Secret sonarr-api does not exist",
  "media/tdarr: pending; asks for 64 CPU, largest node has N",
  'monitoring/alertmanager: crash loop xN, exit 1: "Loading configuration file failed: undefined receiver slack-ops"',
  "monitoring/loki: OOM-killed xN, limit 16Mi",
];

async function expectSeededProblems(env: Record<string, string | undefined>) {
  const server = await startWatchedServer(env);
  onTestFinished(() => server.close());
  const problems = async () =>
    (await server.health()).findings
      .map(({ subject, problem }) => `${subject}: ${problem}`.replace(/(?<= x|node has )\d+/, "N"))
      .sort();
  // A container counts as starting for its first minute.
  await expect.poll(problems, { timeout: 120_000, interval: 3000 }).toEqual(SEEDED);
  return server.ask("k8s_overview");
}

test("the overview names the nine problems in under 380 tokens", { timeout: 150_000 }, async () => {
  const overview = await expectSeededProblems({ KUBECONFIG: process.env.KUBECONFIG });
  expect(overview).toMatch(/^9 problems/);
  expect(overview).not.toContain("Not checked");
  expect(countTokens(overview)).toBeLessThan(380);
});

test("a role with neither Secrets nor nodes/proxy finds the same", { timeout: 150_000 }, async () => {
  const [name, rbac] = ["faults-reader", "rbac.authorization.k8s.io/v1"];
  const core = "pods pods/log services events nodes namespaces persistentvolumeclaims persistentvolumes".split(" ");
  const verbs = ["get", "list", "watch"];
  const made = [
    object("v1", "ServiceAccount", `default/${name}`),
    clusterObject(rbac, "ClusterRole", name, {
      rules: [
        { apiGroups: [""], resources: core, verbs },
        { apiGroups: ["apps", "batch", "autoscaling", "networking.k8s.io", "storage.k8s.io"], resources: ["*"], verbs },
      ],
    }),
    clusterObject(rbac, "ClusterRoleBinding", name, {
      roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name },
      subjects: [{ kind: "ServiceAccount", name, namespace: "default" }],
    }),
  ];
  apply(made);
  onTestFinished(() => void kubectl(`-n default delete serviceaccount,clusterrole,clusterrolebinding ${name}`));
  const overview = await expectSeededProblems({
    K8S_URL: kubectl("config view --minify -o jsonpath={.clusters[0].cluster.server}"),
    K8S_TOKEN: kubectl(`-n default create token ${name}`),
    K8S_CA_FILE: `${process.env.LAB_STATE}/tls.crt`,
  });
  expect(overview).not.toContain("Not checked");
});
