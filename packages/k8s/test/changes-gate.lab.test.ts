import { planIn } from "@homelab/mcp-core/testing";
import { afterEach, assert, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { k8s } from "../src/index.js";
import { useNamespace } from "./changes/lab.js";
import { object } from "./faults/objects.js";
import { apply, kubectl } from "./faults/plant.js";

const { namespace, at, get, run, addApp, start } = useNamespace("gate");
const twin = useNamespace("gate");
const SCALE = { name: at("web"), replicas: 1 };
const generationOf = (name: string) => get(`deployment ${name}`).metadata.generation;

describe("nothing changes", () => {
  beforeAll(() => addApp("web", { replicas: 0 }));

  afterEach(() => {
    const { metadata, spec } = get("deployment web");
    assert.deepEqual([metadata.generation, spec.replicas], [1, 0], "the real Deployment has changed");
  });

  test("under default settings, by name or through lab_call", async () => {
    const plugins = [k8s, { ...k8s, id: "other", tools: [] }];
    const server = await start({ plugins, env: { HOMELAB_WRITES: "" } });
    expect(await server.fail("k8s_scale", SCALE)).toContain("HOMELAB_WRITES");
    expect(await server.fail("lab_call", { name: "k8s_scale", args: SCALE })).toContain("HOMELAB_WRITES");
  });

  test("by any preview", async () => {
    const server = await start();
    await server.ask("k8s_scale", SCALE);
    await server.ask("k8s_delete", { name: at("web") });
    await server.ask("k8s_set_image", { name: at("web"), image: "other:1" });
    await server.ask("k8s_patch", { name: at("web"), patch: "spec: {replicas: 2}" });
    await server.ask("k8s_apply", { manifest: object("v1", "ConfigMap", at("new")) });
    expect(() => get("configmap new")).toThrow("NotFound");
  });

  test("with confirmed=true, a misspelt or empty argument, or a name that is ambiguous or partial", async () => {
    const server = await start();
    twin.addApp("web", { replicas: 0 });
    expect(await server.fail("k8s_scale", { ...SCALE, confirmed: true })).toContain('Unknown argument "confirmed"');
    expect(await server.fail("k8s_delete", { name: "web", namepsace: namespace })).toContain(
      'Unknown argument "namepsace"',
    );
    expect(await server.fail("k8s_scale", { ...SCALE, replicas: "" })).toContain("replicas is required");
    expect(await server.fail("k8s_scale", { ...SCALE, name: "web" })).toContain(twin.at("web"));
    expect(await server.fail("k8s_scale", { ...SCALE, name: at("we") })).toContain("Did you mean web?");
  });

  test("with a made-up, another caller's, misdescribed or expired plan", async () => {
    const [server, other] = [await start(), await start({ caller: "someone else" })];
    const plan = planIn(await server.ask("k8s_scale", SCALE));
    expect(await server.fail("k8s_confirm", { ...plan, plan: "0123456789" })).toContain("you have no plan");
    expect(await other.fail("k8s_confirm", plan)).toContain("you have no plan");
    expect(await server.fail("k8s_confirm", { ...plan, summary: "Look at web" })).toContain("not this plan's");
    vi.setSystemTime(Date.now() + 601_000);
    onTestFinished(() => void vi.useRealTimers());
    expect(await server.fail("k8s_confirm", plan)).toContain("has expired");
  });

  for (const [title, person, reason] of [
    ["cannot ask", false, "cannot ask"],
    ["declines", () => ({ action: "decline" }), "was declined"],
    ["accepts with empty content", () => ({ action: "accept", content: {} }), "was declined"],
    ["answers method not found", () => Promise.reject(new Error("Method not found")), "Method not found"],
    ["never answers", () => new Promise(() => {}), "timed out"],
  ] as [string, any, string][]) {
    test(`when the client ${title}`, async () => {
      const patience = title === "never answers" ? "0.3" : "60";
      const server = await start({ person, era: "legacy", env: { HOMELAB_APPROVAL_TIMEOUT: patience } });
      expect(await server.fail("k8s_confirm", planIn(await server.ask("k8s_scale", SCALE)))).toContain(reason);
    });
  }

  test("when the target was deleted and made again", async () => {
    addApp("reborn", { replicas: 0 });
    const server = await start();
    const plans = [
      planIn(await server.ask("k8s_scale", { name: at("reborn"), replicas: 1 })),
      planIn(await server.ask("k8s_delete", { name: at("reborn") })),
      planIn(await server.ask("k8s_patch", { name: at("reborn"), patch: "spec: {paused: true}" })),
    ];
    run("delete deployment reborn");
    addApp("reborn", { replicas: 0 });
    for (const plan of plans) expect(await server.fail("k8s_confirm", plan)).toContain("has changed since the preview");
    expect(generationOf("reborn")).toBe(1);
  });

  test("when someone else scaled the target", async () => {
    addApp("moved", { replicas: 0 });
    const server = await start();
    const plan = planIn(await server.ask("k8s_scale", { name: at("moved"), replicas: 2 }));
    run("scale deployment moved --replicas=1");
    expect(await server.fail("k8s_confirm", plan)).toContain("has changed since the preview");
    expect(get("deployment moved").spec.replicas).toBe(1);
  });
});

test("the API refuses every kind of write that carries another object's uid", async () => {
  addApp("pinned", { replicas: 0 });
  const { deletionOf, patchOf, perform } = await import("../src/changes/write.js");
  const { client } = (await (await start()).homelab.lab.instances[0]!.context()) as any;
  const gone: any = get("deployment pinned");
  gone.metadata.uid = "00000000-0000-0000-0000-000000000000";
  const spec = { replicas: 1 };
  const merge = await patchOf(client, gone, "merge", { spec });
  for (const write of [
    merge,
    { ...merge, path: `${merge.path}/scale` },
    await patchOf(client, gone, "strategic", { spec }),
    await patchOf(client, gone, "apply", {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: { name: "pinned" },
      spec,
    }),
    await patchOf(client, gone, "json", [{ op: "replace", path: "/spec/replicas", value: 1 }]),
    await deletionOf(client, gone),
  ])
    await expect(perform(client, write)).rejects.toThrow(/uid|rejected our request/i);
  expect(generationOf("pinned")).toBe(1);
});

test("twenty simultaneous confirms of one plan start one Job", async () => {
  const template = {
    spec: { restartPolicy: "Never", containers: [{ name: "app", image: "lab/busybox:1", command: ["true"] }] },
  };
  const spec = { schedule: "0 0 1 1 *", suspend: true, jobTemplate: { spec: { template } } };
  apply([object("batch/v1", "CronJob", at("once"), { spec })]);
  const servers = [await start(), await start({ era: "legacy" })];
  const plan = planIn(await servers[0]!.ask("k8s_run_cronjob", { name: at("once") }));
  const answers = await Promise.all(
    Array.from({ length: 20 }, (_, index) => servers[index % 2]!.ask("k8s_confirm", plan)),
  );
  for (const answer of answers) expect(answer).toMatch(/Started Job|Still running/);
  expect(kubectl(`-n ${namespace} get jobs -o name`).trim().split("\n")).toEqual([
    expect.stringContaining("once-manual"),
  ]);
});
