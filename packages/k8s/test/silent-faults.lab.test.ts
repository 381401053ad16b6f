import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { parse } from "yaml";
import { leastPrivilege } from "../src/least-privilege.js";
import { apply, kubectl } from "./faults/plant.js";
import { startWatchedServer } from "./faults/watch.js";

const NAME = `silent-${process.pid}`;
const made = (apiVersion: string, kind: string, name: string, rest = {}) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: NAME },
  ...rest,
});
const cronJob = (name: string, schedule: string) => {
  const template = {
    spec: { restartPolicy: "Never", containers: [{ name: "c", image: "lab/busybox:1", command: ["true"] }] },
  };
  return made("batch/v1", "CronJob", name, { spec: { schedule, jobTemplate: { spec: { template } } } });
};
const ingress = (name: string, ingressClassName: string) =>
  made("networking.k8s.io/v1", "Ingress", name, {
    spec: { ingressClassName, rules: [{ host: `${name}.${NAME}.example` }] },
  });
const webhook = (failurePolicy: string) => ({
  apiVersion: "admissionregistration.k8s.io/v1",
  kind: "ValidatingWebhookConfiguration",
  metadata: { name: `${NAME}-${failurePolicy.toLowerCase()}` },
  webhooks: [
    {
      name: "policy.lab.example",
      failurePolicy,
      admissionReviewVersions: ["v1"],
      sideEffects: "None",
      timeoutSeconds: 1,
      clientConfig: { service: { namespace: NAME, name: "policy" } },
      namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": NAME } },
      rules: [
        {
          apiGroups: [""],
          apiVersions: ["v1"],
          operations: ["CREATE"],
          resources: ["limitranges"],
          scope: "Namespaced",
        },
      ],
    },
  ],
});

/** A kubeconfig with nothing but the read-only role that doctor prints. */
function readOnlyKubeconfig(): string {
  const { rules } = parse(/^rules:\n(?: .*\n)+/m.exec(leastPrivilege)![0]);
  apply([{ apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole", metadata: { name: NAME }, rules }]);
  kubectl(`-n ${NAME} create serviceaccount reader`);
  kubectl(`create clusterrolebinding ${NAME} --clusterrole ${NAME} --serviceaccount ${NAME}:reader`);
  const config = JSON.parse(kubectl("config view --minify --flatten -o json"));
  config.users[0].user = { token: kubectl(`-n ${NAME} create token reader`).trim() };
  const folder = mkdtempSync(join(tmpdir(), "reader-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "config"), JSON.stringify(config));
  return join(folder, "config");
}

test("the read-only role finds a mistyped class, a date that never comes and a dead webhook", async () => {
  kubectl(`create namespace ${NAME}`);
  onTestFinished(() => {
    kubectl(`delete validatingwebhookconfigurations ${NAME}-fail ${NAME}-ignore --ignore-not-found`);
    kubectl(`delete clusterrolebinding,clusterrole,namespace ${NAME} --ignore-not-found --wait=false`);
  });
  apply([
    cronJob("never", "0 0 31 2 *"),
    cronJob("leap", "0 0 29 2 *"),
    ingress("served", "contour"),
    ingress("waiting", "contour"),
    ingress("slip", "contuor"),
    made("v1", "Service", "policy", { spec: { selector: { app: NAME }, ports: [{ port: 443 }] } }),
    webhook("Fail"),
    webhook("Ignore"),
  ]);
  const status = { loadBalancer: { ingress: [{ ip: "192.0.2.99" }] } };
  kubectl(`-n ${NAME} patch ingress served --subresource=status --type=merge -p ${JSON.stringify({ status })}`);
  const KUBECONFIG = readOnlyKubeconfig();
  expect(() => apply([made("v1", "LimitRange", "refused", { spec: { limits: [] } })])).toThrow(
    "failed calling webhook",
  );

  // Past the time that a new webhook is given to come up.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 180_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const server = await startWatchedServer({ KUBECONFIG });
  onTestFinished(() => server.close());
  const ours = async () =>
    (await server.health()).findings
      .filter(({ subject }) => subject.startsWith(NAME))
      .map(({ subject, problem }) => `${subject}: ${problem}`.replaceAll(NAME, "NS"))
      .sort();
  await expect
    .poll(ours, { timeout: 30_000, interval: 2000 })
    .toEqual([
      "NS-fail (webhook): refuses the changes to limitranges that it matches: Service NS/policy has no endpoints",
      'NS/never (CronJob): its schedule "0 0 31 2 *" never fires: no such date. If that is meant, suspend it',
      "NS/policy (Service): no endpoints; no pod has app=NS",
      "NS/slip (Ingress): IngressClass contuor does not exist. Did you mean contour?",
    ]);
  expect(await server.ask("k8s_describe", { name: `${NAME}-fail`, kind: "ValidatingWebhookConfiguration" })).toContain(
    NAME,
  );
});
