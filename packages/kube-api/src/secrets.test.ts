import { diffFields } from "@homelab/mcp-core";
import { expect, test } from "vitest";
import { hideKubeSecrets, LAST_APPLIED } from "./secrets.js";

const secret = (value: string) => ({ kind: "Secret", data: { anything: value }, stringData: { note: value } });

test.each([
  ["a Secret", secret("canary-1")],
  ["a Secret in a list", { kind: "List", items: [secret("canary-1")] }],
  ["the last-applied copy", { metadata: { annotations: { [LAST_APPLIED]: '{"x":"canary-1"}' } } }],
  ["an environment", { spec: { containers: [{ env: [{ name: "SEED", value: "canary-1" }] }] } }],
  [
    "a command line",
    { spec: { containers: [{ args: ["--password", "canary-1", "--db=postgres://u:canary-2@db/x"] }] } },
  ],
  ["a probe's header", { httpGet: { httpHeaders: [{ name: "Authorization", value: "canary-1" }] } }],
  [
    "a ConfigMap",
    { kind: "ConfigMap", data: { SEED: "canary-1", "tls.key": "canary-2", "app.ini": "password = canary-3" } },
  ],
  [
    "a ConfigMap's files",
    {
      kind: "ConfigMap",
      data: { ".env": 'SEED="canary-1"', "db-password.txt": "canary-2", "a.conf": "bindpw canary-3" },
    },
  ],
  ["a chart's values", { kind: "HelmRelease", spec: { values: { app: { seed: "canary-1" } } } }],
  ["a chart's values as text", { kind: "HelmChart", spec: { valuesContent: "seed: canary-1" } }],
  [
    "a chart's parameters",
    { kind: "Application", spec: { source: { helm: { parameters: [{ name: "seed", value: "canary-1" }] } } } },
  ],
  [
    "a value under a harmless key",
    { kind: "HelmRelease", spec: { values: { image: "a b canary-1", name: "canary-2" } } },
  ],
  ["a value under a secret's key", { kind: "HelmRelease", spec: { values: { token: { host: "canary-1" } } } }],
  [
    "a Jsonnet variable",
    { kind: "Application", spec: { source: { jsonnet: { tlas: [{ name: "a", value: "canary-1" }] } } } },
  ],
  ["a repository's user", { kind: "Application", spec: { source: { repoURL: "https://canary-1@git.example.com/a" } } }],
])("%s is hidden", (_, object) => {
  expect(JSON.stringify(hideKubeSecrets(object))).not.toContain("canary-");
});

test("what is harmless stays, and the original is untouched", () => {
  const env = [
    { name: "TZ", value: "UTC" },
    { name: "DB_PASSWORD", valueFrom: { secretKeyRef: { name: "db", key: "password" } } },
  ];
  const pod = { spec: { containers: [{ env }], volumes: [{ secret: { secretName: "tls" } }] } };
  expect(hideKubeSecrets(pod)).toEqual(pod);
  const original = secret("canary-1");
  hideKubeSecrets(original);
  expect(original).toEqual(secret("canary-1"));
});

test("a chart's harmless values keep their types, and other numbers are hidden", () => {
  const values = { image: { tag: "1.2" }, replicaCount: 2, service: { port: 80, enabled: true } };
  const { spec } = hideKubeSecrets({ kind: "HelmRelease", spec: { values: { ...values, seed: 918273 } } });
  expect(spec.values).toEqual({ ...values, seed: "[redacted]" });
});

test("a diff reports a changed secret without its values", () => {
  const lines = diffFields(secret("canary-1"), secret("canary-2"), hideKubeSecrets);
  expect(lines).toEqual([expect.stringContaining("data.anything"), expect.stringContaining("stringData.note")]);
  expect(lines.join()).not.toContain("canary-");
});
