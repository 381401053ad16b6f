import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, expect, test } from "vitest";
import { capture } from "./faults/capture.js";
import { FAULTS } from "./faults/catalogue.js";
import { clear, kubectl, plant } from "./faults/plant.js";
import { mistakesIn } from "./faults/verdict.js";
import { startWatchedServer } from "./faults/watch.js";

let server: Awaited<ReturnType<typeof startWatchedServer>>;

beforeAll(async () => {
  plant();
  server = await startWatchedServer({ KUBECONFIG: process.env.KUBECONFIG });
});

afterAll(async () => {
  await server?.close();
  clear();
}, 240_000);

test(`names the cause of ${FAULTS.length} faults at once, and flags nothing healthy`, async () => {
  const mistakes = async () => mistakesIn((await server.health()).findings);
  await expect.poll(mistakes, { timeout: 220_000, interval: 4000 }).toEqual([]);
  if (process.env.CAPTURE_FIXTURES) capture();
});

test("one diagnosis gives each fault's cause in few tokens, and no secret", async () => {
  for (const { subject, says } of FAULTS) {
    const answer = await server.ask("k8s_diagnose", { name: subject.replace(/ \(.*/, "") });
    expect.soft(answer).toMatch(says);
    expect.soft(answer).not.toContain("canary-");
    expect.soft(countTokens(answer), answer).toBeLessThan(400);
  }
});

test("follows a URL to the workload that crashes, and a workload to its dead node", async () => {
  expect(await server.ask("k8s_diagnose", { name: "https://crash.lab.example/login" })).toMatch(
    /Ingress faults\/crash.*Service faults\/crash.*Deployment faults\/crash/,
  );
  expect(await server.ask("k8s_diagnose", { name: "stranded" })).toContain("first broken link is faults-down (Node)");
});

test("a diagnosis tells of the rollout and the scaling before it", async () => {
  expect(await server.ask("k8s_diagnose", { name: "faults/rollout" })).toContain(
    "rolled out: image lab/busybox:1 → localhost:5000/app:2",
  );
  kubectl("-n faults scale deployment/probed --replicas=2");
  await expect
    .poll(() => server.ask("k8s_diagnose", { name: "faults/probed" }), { timeout: 20_000, interval: 1000 })
    .toContain("scaled from 1 to 2");
});
