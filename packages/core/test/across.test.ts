import { definePlugin, type Entity, type Facets, type Finding, LabError, toolsFor } from "@homelab/mcp-core";
import { startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";

const HOUR = 3_600_000;
const UUID = "5D3C1A17-7B2E-4C9F-8A41-000000000017";
const needs = (relation: string, ...refs: string[]) =>
  refs.map((ref) => ({ relation, to: { ref } })) as Entity["needs"] & {};
const fault = (ref: string, subject: string, problem: string): Finding => ({
  subject,
  problem,
  severity: "critical",
  about: { ref },
});
const alert = (about: Finding["about"], name: string): Finding => ({
  subject: "alert",
  problem: `${name} is firing`,
  symptom: `${name} is firing`,
  severity: "warning",
  about,
});

/** A route, a service and a workload with one pod, on a node that is a VM with its disk on a pool. */
function world() {
  const things = {
    route: {
      ref: "c:route",
      kind: "route",
      name: "wiki",
      identity: { url: "https://wiki.example/" },
      needs: needs("routes to", "c:app"),
    },
    app: { ref: "c:app", kind: "workload", name: "wiki", namespace: "home", needs: needs("has", "c:pod") },
    pod: {
      ref: "c:pod",
      kind: "pod",
      name: "wiki-1",
      namespace: "home",
      privateIps: ["10.42.0.7"],
      needs: needs("runs on", "c:node"),
    },
    node: {
      ref: "c:node",
      kind: "node",
      name: "worker",
      layer: "platform",
      identity: { uuid: UUID.toLowerCase(), ip: "192.0.2.23" },
    },
    deployer: { ref: "c:deployer", kind: "app", name: "gitops", manages: [{ ref: "c:app" }] },
    vm: {
      ref: "v:guest/103",
      kind: "VM",
      name: "vm-three",
      state: "running",
      layer: "guest",
      holdsData: true,
      identity: { uuid: UUID, mac: "02:00:5E:10:00:17" },
      needs: [...needs("runs on", "v:host"), ...needs("stored on", "v:pool")],
    },
    spare: {
      ref: "v:guest/104",
      kind: "VM",
      name: "spare",
      state: "stopped",
      isDown: true,
      layer: "guest",
      holdsData: true,
    },
    host: { ref: "v:host", kind: "hypervisor", name: "metal", layer: "platform" },
    pool: { ref: "v:pool", kind: "storage", name: "scratch" },
  } satisfies Record<string, Entity> as Record<string, Entity> & Record<"pod" | "node" | "vm" | "spare", Entity>;
  const findings: Record<"cluster" | "virt" | "alerts", Finding[]> = { cluster: [], virt: [], alerts: [] };
  const extra: Record<string, Facets<unknown>> = {};
  const nodeGoesDown = () => {
    Object.assign(things.node, { isDown: true, state: "NotReady" });
    things.pod.isDown = true;
    findings.cluster.push(fault("c:app", "home/wiki", "0/1 ready"), fault("c:node", "worker (node)", "not ready"));
    findings.alerts.push(
      alert({ ip: "192.0.2.23", endpoint: "192.0.2.23:9100" }, "TargetDown"),
      alert({ ref: "c:pod" }, "PodNotReady"),
    );
  };

  const { changeTool } = toolsFor<unknown>();
  const touch = changeTool({
    name: "virt_touch",
    description: "Change something.",
    input: { ref: z.string() },
    plan: async ({ ref }) => ({
      summary: `Touch ${ref}`,
      risk: "routine",
      targets: [{ name: ref, ref, alters: "definition" }],
      fingerprint: 1,
      subject: 1,
      check: "look",
    }),
    apply: async () => ({ summary: "Done.", undo: false }),
  });
  async function start(settings = {}) {
    const plugins = (["cluster", "virt", "alerts"] as const).map((id) =>
      definePlugin({
        id,
        title: id,
        settings: z.object({}),
        detect: () => ({}),
        connect: () => ({}),
        tools: id === "virt" ? [touch] : [],
        facets: {
          health: async () => ({ counts: [], findings: findings[id] }),
          inventory: async () => Object.values(things).filter(({ ref }) => ref[0] === id[0]),
          ...extra[id],
        },
      }),
    );
    const server = await startTestServer({ plugins, settings: { writes: ["all"], ...settings } });
    onTestFinished(() => server.close());
    return server;
  }
  return { things, findings, extra, nodeGoesDown, start };
}

test("a full pool, its paused VM, that node, its pods and their alerts are one problem", async () => {
  const { things, findings, nodeGoesDown, start } = world();
  nodeGoesDown();
  Object.assign(things.vm, { isDown: true, state: "paused" });
  findings.virt.push(fault("v:guest/103", "vm-three (VM)", "paused on an I/O error"), {
    ...fault("v:pool", "scratch (storage)", "100% full"),
    next: "virt_storage",
  });
  const server = await start();
  expect(await server.ask("lab_overview")).toMatchInlineSnapshot(`
    "1 problem.
    - scratch (storage): 100% full. Behind it: VM vm-three paused, node worker NotReady; pod home/wiki-1; affects home/wiki; 2 alerts (TargetDown is firing, PodNotReady is firing)"
  `);
  expect(await server.ask("lab_diagnose", { name: "https://wiki.example/some/page" })).toMatchInlineSnapshot(`
    "https://wiki.example/some/page: first broken link is scratch (storage): 100% full
    Path: route wiki → workload home/wiki → pod home/wiki-1 → node worker (NotReady) → VM vm-three (paused) → storage scratch
    Guess: that it causes the rest is inferred from these links
    Also observed:
    - home/wiki: 0/1 ready
    - worker (node): not ready
    - vm-three (VM): paused on an I/O error
    - alert: TargetDown is firing
    - and 1 more
    Next: virt_storage"
  `);
});

test("a VM that was stopped on purpose is a problem only once something suffers", async () => {
  const { things, findings, nodeGoesDown, start } = world();
  const server = await start();
  expect(await server.ask("lab_overview")).toBe("No problems.");
  nodeGoesDown();
  Object.assign(things.vm, { isDown: true, state: "stopped" });
  findings.virt.push(fault("v:pool", "scratch (storage)", "96% full"));
  expect(await server.ask("lab_overview")).toMatchInlineSnapshot(`
    "2 problems.
    - VM vm-three: stopped. Behind it: node worker NotReady; pod home/wiki-1; affects home/wiki; 2 alerts (TargetDown is firing, PodNotReady is firing)
    - scratch (storage): 96% full"
  `);
});

test("a bystander is not blamed for a crash loop", async () => {
  const { things, findings, start } = world();
  things.pod.isDown = true;
  findings.cluster.push(fault("c:app", "home/wiki", "crash loop"));
  findings.virt.push(fault("v:pool", "scratch (storage)", "96% full"), fault("v:host", "metal", "a disk fails SMART"));
  findings.alerts.push(alert({ ref: "c:pod" }, "PodCrashLooping"), alert({ ip: "192.0.2.23" }, "ClockSkew"));
  const server = await start();
  expect(await server.ask("lab_overview")).toMatchInlineSnapshot(`
    "4 problems.
    - home/wiki: crash loop; PodCrashLooping is firing
    - scratch (storage): 96% full
    - metal: a disk fails SMART
    - alert: ClockSkew is firing"
  `);
  expect(await server.ask("lab_diagnose", { name: "wiki" })).toMatchInlineSnapshot(`
    "wiki: first broken link is home/wiki: crash loop
    Path: route wiki → workload home/wiki
    Also observed:
    - alert: PodCrashLooping is firing
    Below it, perhaps unrelated:
    - scratch (storage): 96% full
    - metal: a disk fails SMART
    - and 1 more"
  `);
});

test("machines with different UUIDs are not joined by a shared name, unless an alias says so", async () => {
  const { things, start } = world();
  things.node.identity = { uuid: "1111", host: "box.lan" };
  things.vm.identity = { uuid: "2222", host: "BOX" };
  expect(await (await start()).ask("lab_lookup", { name: "worker" })).not.toContain("vm-three");
  expect(await (await start({ aliases: { box: ["box.lan"] } })).ask("lab_lookup", { name: "worker" })).toContain(
    "vm-three",
  );
});

test("two systems' copies of one alert are said once, and not at all when silenced", async () => {
  const { findings, start } = world();
  const about = { endpoint: "127.0.0.1:9101" };
  findings.cluster.push(
    { ...alert(about, "Scrape"), subject: "nas", problem: "target down" },
    alert(about, "TargetDown"),
    alert({}, "Noisy"),
  );
  findings.alerts.push(alert(about, "TargetDown"), { ...alert({}, "Noisy"), isMuted: true });
  expect(await (await start()).ask("lab_overview")).toBe("1 problem.\n- nas: target down; TargetDown is firing");
});

test("a thing whose own system did not answer is unknown, not faultless", async () => {
  const { extra, start } = world();
  extra.virt = { health: () => Promise.reject(new Error("down")) };
  const server = await start();
  expect(await server.ask("lab_diagnose", { name: "vm-three" })).toMatch(
    /^vm-three: unknown; VM vm-three \(running\).* could not be checked for faults/,
  );
  expect(await server.ask("lab_diagnose", { name: "gitops" })).toMatch(/^gitops: no fault found/);
});

test("500 broken things stay short, and a source that hangs is named", async () => {
  const { findings, extra, start } = world();
  for (let n = 0; n < 500; n++) findings.cluster.push(fault(`c:${n}`, `apps/app-${n}`, `cannot pull app-${n}:1`));
  findings.cluster.push(fault("c:odd", "apps/odd", "something else"));
  extra.virt = { health: () => new Promise(() => {}) };
  const text = await (await start({ timeout: 1 })).ask("lab_overview");
  expect(text.replace(/page=\S+/, "page=ID")).toMatchInlineSnapshot(`
    "501 problems.
    - 500 alike (apps/app-0, apps/app-1, apps/app-2 and 497 more), the first: cannot pull app-0:1
    - apps/odd: something else
    For all 501 problems: lab_more page=ID
    Not checked: virt gave no answer in 1s."
  `);
});

test.each(["02-00-5e-10-00-17", "192.0.2.23", "103", "Vm Three"])(
  "%s is looked up as the same machine",
  async (name) => {
    const text = await (await world().start()).ask("lab_lookup", { name });
    expect(text).toContain("VM vm-three");
    expect(text).toContain(
      "runs on: hypervisor metal\nneeds: storage scratch\ndepending on it: pod home/wiki-1, workload home/wiki, route wiki",
    );
  },
);

test("a diagram keeps names as text", async () => {
  const { things, start } = world();
  things.pod.name = 'a"]-->x<b>';
  expect(await (await start()).ask("lab_lookup", { name: "10.42.0.7", diagram: true })).toMatchInlineSnapshot(`
    "10.42.0.7 is pod home/a"]-->x<b>.
    \`\`\`mermaid
    flowchart TD
    n0[["pod home/a#34;#93;--#62;x#60;b#62;"]]
    n1["node worker"]
    n2["VM vm-three: running"]
    n3["hypervisor metal"]
    n4["storage scratch"]
    n5["workload home/wiki"]
    n6["route wiki"]
    n0 -->|runs on| n1
    n1 -->|runs on| n2
    n2 -->|runs on| n3
    n2 -->|stored on| n4
    n5 -->|has| n0
    n6 -->|routes to| n5
    \`\`\`"
  `);
});

test("a miss suggests a name and says where it could not look", async () => {
  const { extra, start } = world();
  extra.virt = { inventory: () => Promise.reject(new LabError("unreachable", "refused")) };
  expect(await (await start()).fail("lab_diagnose", { name: "wikki" })).toBe(
    'No app, machine, address or URL named "wikki". Did you mean wiki? Not checked: virt: refused.',
  );
});

test("a preview says what rests on its target, its last backup and who will put it back", async () => {
  const { extra, start } = world();
  extra.virt = {
    backups: async () => [
      {
        subject: "vm-three",
        covers: [{ ref: "v:guest/103" }],
        lastSuccess: Date.now() - 9.5 * 24 * HOUR,
        interval: 24 * HOUR,
        sizes: [2 ** 30, 2 ** 31],
      },
    ],
  };
  const server = await start();
  expect(await server.ask("virt_touch", { ref: "v:guest/103" })).toContain(
    "Impact: it is node worker; resting on it: pod home/wiki-1, the only replica of home/wiki, 1 URL (wiki.example); last backup 9d ago.",
  );
  expect(await server.ask("virt_touch", { ref: "c:app" })).toContain(
    "Warning: app gitops (cluster) manages this and will put it back",
  );
  expect(await server.ask("lab_backups")).toMatchInlineSnapshot(`
    "Backups in virt: 1, 1 with problems.
    No successful backup known:
    - VM spare
    backup | state | last success | every | size | source
    vm-three | overdue by 8d | 9d ago | 1d | 2Gi, +100% over 2 runs | virt"
  `);
});

test("the timeline joins every system's changes with our own", async () => {
  const { extra, start } = world();
  const event = (hours: number, ref: string, what: string) => ({
    time: Date.now() - hours * HOUR - 9000,
    subject: ref,
    what,
    about: { ref },
  });
  extra.cluster = {
    changes: async () => ({
      reach: "1h",
      events: [event(3, "c:pod", "restarted"), event(5, "c:pod", "restarted"), event(30, "c:app", "too old")],
    }),
  };
  extra.virt = {
    changes: async () => ({
      reach: "50 tasks",
      events: [event(4, "v:guest/103", "rebooted"), event(6, "v:guest/104", "stopped")],
    }),
  };
  const server = await start();
  await server.change("virt_touch", { ref: "c:app" });
  const text = await server.ask("lab_changes", { name: "wiki" });
  expect(text.replace(/^(just now|\ds ago)/m, "now").replace(/by \S+/, "by me")).toMatchInlineSnapshot(`
    "4 changes to wiki and what it rests on since 1d ago, newest first.
    now Touch c:app: applied, by me through this server
    3h ago c:pod: restarted (x2, first 5h ago)
    4h ago v:guest/103: rebooted
    How far back each source reaches: cluster: 1h; virt: 50 tasks; this server: its audit trail."
  `);
});

test("a pod that has no node yet is diagnosed through its workload", async () => {
  const { things, findings, start } = world();
  Object.assign(things.pod, { isDown: true, needs: [] });
  findings.cluster.push(fault("c:app", "home/wiki", "pending; no node fits"));
  expect(await (await start()).ask("lab_diagnose", { name: "wiki-1" })).toContain(
    "first broken link is home/wiki: pending",
  );
});

test("what uses a route folds under its backend's fault, unless that backend still serves", async () => {
  const { things, findings, start } = world();
  things.job = { ref: "c:job", kind: "job", name: "mirror", needs: needs("uses", "c:route") };
  findings.cluster.push(fault("c:app", "home/wiki", "crash loop"), fault("c:job", "mirror", "got 503"));
  const server = await start();
  expect(await server.ask("lab_overview")).toMatch(/^2 problems/);
  things.app!.isDown = true;
  expect(await server.ask("lab_overview")).toBe("1 problem.\n- home/wiki: crash loop. Behind it: affects mirror");
});

test("a healthy app's evidence is its workload's, not that of what deploys it", async () => {
  const { things, extra, start } = world();
  Object.assign(things.deployer!, { name: "wiki", manages: undefined, needs: needs("has", "c:app") });
  extra.cluster = { evidence: async ({ kind }) => [`seen on the ${kind}`] };
  expect(await (await start()).ask("lab_diagnose", { name: "wiki" })).toContain("seen on the workload");
});

test("a storm of changes in one system does not hide another's earlier change", async () => {
  const { extra, start } = world();
  const storm = Array.from({ length: 100 }, (_, n) => ({ time: Date.now() - n, subject: `host-${n}`, what: "fired" }));
  const rollout = { time: Date.now() - HOUR, subject: "home/wiki", what: "rolled out" };
  extra.alerts = { changes: async () => ({ events: storm, reach: "all" }) };
  extra.cluster = { changes: async () => ({ events: [rollout], reach: "all" }) };
  const answer = await (await start()).ask("lab_changes");
  expect(answer).toMatch(/host-38: fired\n1h ago home\/wiki: rolled out\nOlder ones left out: 61 of alerts\n/);
});

test("sources that fail in the same words are named together", async () => {
  const { extra, start } = world();
  const health = () => Promise.reject(new LabError("unreachable", "no route"));
  for (const id of ["cluster", "virt", "alerts"]) extra[id] = { health };
  expect(await (await start()).fail("lab_overview")).toContain("Not checked: cluster, virt, alerts: no route.");
});

test("many gaps are counted, not each cut to nothing", async () => {
  const { extra, start } = world();
  const gaps = Array.from({ length: 80 }, (_, n) => `pool-${n} did not say how full it is`);
  extra.virt = { health: async () => ({ counts: [], findings: [], gaps }) };
  expect(await (await start()).ask("lab_overview")).toContain("pool-11 did not say how full it is; and 68 more.");
});
