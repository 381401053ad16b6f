// Common questions, asked of the seeded lab with its crowd of healthy pods.
import { execFileSync } from "node:child_process";
import { startTestServer, type TestServer } from "@homelab/mcp-core/testing";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, expect, test } from "vitest";
import { k8s } from "../src/index.js";

const kubectl = (args: string) => execFileSync("kubectl", args.split(" "), { encoding: "utf8" }).trim();
let server: TestServer;

beforeAll(async () => {
  server = await startTestServer({ plugins: [k8s], env: { KUBECONFIG: process.env.KUBECONFIG } });
});
afterAll(() => server.close());

async function allPages(tool: string, args = {}): Promise<string> {
  const pages = [await server.ask(tool, args)];
  for (let next; (next = /k8s_more (\w+)=(\S+?)\.?$/.exec(pages.at(-1)!));)
    pages.push(await server.ask("k8s_more", { [next[1]!]: next[2] }));
  return pages.join("\n");
}

test("the pod list is short, names the crash loops, and pages to every pod", async () => {
  const answer = await server.ask("k8s_list_pods");
  expect(encode(answer).length).toBeLessThanOrEqual(700);
  expect(answer).toMatch(/monitoring\/alertmanager-.*\nmonitoring\/loki-/);
  const everything = await allPages("k8s_list_pods");
  // The CronJob's pods come and go.
  const rows = kubectl("get pods -A --no-headers --field-selector=metadata.namespace!=backup").split("\n");
  expect(rows.length).toBeGreaterThan(150);
  for (const [namespace, name, ready, status] of rows.map((row) => row.split(/ +/))) {
    const isSteady = !/^(?:alertmanager|loki|radarr)-/.test(name!);
    expect(everything).toContain(`${namespace}/${name} |${isSteady && ready === "0/1" ? ` ${status} |` : ""}`);
  }
});

test("nextcloud's one error is found among 5,001 lines", async () => {
  const answer = await server.ask("k8s_logs", { name: "nextcloud" });
  expect(answer).toMatch(/read all 5001 lines[^]*ERROR cannot reach postgres:\/\/nextcloud:\[redacted\]@db/);
  expect(encode(answer).length).toBeLessThanOrEqual(300);
});

test("the oldest pod in monitoring", async () => {
  const pods = JSON.parse(kubectl("get pods -n monitoring -o json")).items.map((pod: any) => pod.metadata);
  const [oldest] = pods.map((pod: any) => pod.creationTimestamp).sort();
  const [first] = (await server.ask("k8s_list_pods", { namespace: "monitoring", sort: "age" }))
    .split("\n")[2]!
    .split(" ");
  expect(pods.find((pod: any) => pod.name === first).creationTimestamp).toBe(oldest);
});

test.each([
  ["k8s_restarted_pods", {}, /: 2\.\n[^]*monitoring\/loki-.*OOMKilled/],
  ["k8s_events", { name: "grafana" }, /vents for Deployment monitoring\/grafana/],
  ["k8s_nodes", {}, /pressure: none[^]*pve1-k8s-1 \| [\d.]+%/],
  ["k8s_top", {}, /most cpu[^]*most memory[^]*most disk[^]*home\/nextcloud-/],
  [
    "k8s_list",
    { kind: "all", namespace: "home" },
    /Deployments in home: 3[^]*Pods in home: 3[^]*mosquitto \|.*\| none/,
  ],
  ["k8s_logs", { name: "alertmanager" }, /undefined receiver slack-ops/],
  ["k8s_describe", { name: "sonarr" }, /secret 'sonarr-api' not found/],
])("%s %j", async (tool, args, expected) => {
  expect(await server.ask(tool, args)).toMatch(expected);
});

test("no seeded object shows a secret or the kubeconfig's token", async () => {
  const token = kubectl("config view --raw -o jsonpath={.users[0].user.token}");
  const answers: string[] = [];
  for (const namespace of ["monitoring", "home", "media"]) {
    for (const name of kubectl(`get deploy,rs,pod,secret,cm -n ${namespace} -o name`).split("\n")) {
      for (const tool of ["k8s_describe", "k8s_manifest", "k8s_events"])
        answers.push(await allPages(tool, { name, namespace }));
    }
  }
  answers.push(await allPages("k8s_logs", { name: "nextcloud", lines: 5000 }));
  expect(answers.length).toBeGreaterThan(90);
  expect(answers.filter((answer) => /canary-|Y2FuYXJ5/.test(answer) || answer.includes(token))).toEqual([]);
});
