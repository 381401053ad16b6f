import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startTestServer } from "@homelab/mcp-core/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { startCluster } from "../test/cluster.js";
import { namespace, pod } from "../test/objects.js";
import { failure } from "./demo/server.js";
import { demoCluster } from "./demo/story.js";
import { k8s } from "./index.js";

async function start(options: object) {
  const server = await startTestServer({ plugins: [k8s], ...options });
  onTestFinished(() => server.close());
  return server;
}

function fileOf(content: string | Buffer): string {
  const folder = mkdtempSync(join(tmpdir(), "k8s-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "saved"), content);
  return join(folder, "saved");
}

test("no object of the demo shows a secret, plain or in base64", async () => {
  const { server, store } = await startCluster(demoCluster());
  const answers: string[] = [];
  for (const kind of store.kinds) {
    answers.push(await server.ask("k8s_list", { kind: kind.plural }));
    for (const { metadata } of store.list(kind)) {
      const args = { name: metadata.name, namespace: metadata.namespace, kind: kind.plural };
      answers.push(await server.ask("k8s_describe", args), await server.ask("k8s_manifest", args));
    }
  }
  for (const name of ["nextcloud", "zigbee2mqtt"]) answers.push(await server.ask("k8s_logs", { name, lines: 400 }));
  expect(JSON.stringify(store.kinds.map((kind) => store.list(kind)))).toContain("canary-");
  expect(answers.length).toBeGreaterThan(200);
  expect(answers.filter((answer) => /canary-|Y2FuYXJ5/.test(answer))).toEqual([]);
});

test("several clusters are instances, and a read covers them all", async () => {
  const [home, edge] = [await startCluster([pod("web/nginx")]), await startCluster([pod("dns/pihole")])];
  const server = await start({
    settings: { systems: { k8s: { instances: { home: { url: home.url }, edge: { url: edge.url } } } } },
  });
  expect(await server.ask("k8s_list_pods")).toMatch(/web\/nginx[^]*dns\/pihole/);
  expect(await server.ask("k8s_list_pods", { instance: "edge" })).not.toContain("nginx");
  expect(await server.ask("k8s_describe", { name: "pihole" })).toContain("[k8s edge] Pod dns/pihole");
});

test("a server that starts while its cluster is down recovers", async () => {
  let isDown = true;
  const { server } = await startCluster([pod("web/nginx")], {
    intercept: () => (isDown ? failure(503, "starting") : undefined),
  });
  expect(await server.fail("k8s_list_pods")).toContain("Kubernetes (context test) answered 503");
  isDown = false;
  expect(await server.ask("k8s_list_pods")).toContain("web/nginx");
});

test.each([
  ["k8s_list_pods", { namespace: "monitorng" }, "Did you mean monitoring?"],
  ["k8s_list", { kind: "svc", namespace: "hom" }, "Did you mean home?"],
  ["k8s_list", { kind: "all", namespace: "hom" }, "Did you mean home?"],
  ["k8s_list", { kind: "deploymnt" }, "Did you mean deployment?"],
  ["k8s_list_pods", { selector: "app: web" }, "Write app=web"],
  ["k8s_events", { namespace: "medai" }, "Did you mean media?"],
  ["k8s_events", { name: "grafna" }, "Did you mean grafana?"],
  ["k8s_top", { namespace: "medai" }, "Did you mean media?"],
  ["k8s_restarted_pods", { namespace: "medai" }, "Did you mean media?"],
  ["k8s_describe", { name: "monitorng/grafana" }, "Did you mean monitoring?"],
  ["k8s_describe", { name: "monitoring/grafana", namespace: "home" }, "Give one namespace."],
  ["k8s_manifest", { name: "../../secrets/x", kind: "pod" }, "Write name, namespace/name or kind/name."],
  ["k8s_logs", { name: "grafana", container: "grafna" }, "Did you mean grafana?"],
])("%s %j says how to fix it", async (tool, args, fix) => {
  const server = await start({ demo: true });
  expect(await server.fail(tool, args)).toContain(fix);
});

describe("--demo-data", () => {
  const [web, db] = [pod("shop/web"), pod("shop/db")];
  const list = JSON.stringify({ apiVersion: "v1", kind: "List", items: [web, db, namespace("shop")] }, null, 4);
  const bare = [web, db].map((each) => ({ ...each, kind: undefined, apiVersion: undefined }));

  test.each([
    ["a List", list],
    ["PowerShell's UTF-16", Buffer.from(`\ufeff${list}`, "utf16le")],
    ["a byte order mark", `\ufeff${list}`],
    ["a raw PodList", JSON.stringify({ apiVersion: "v1", kind: "PodList", items: bare })],
    ["single objects appended", `${JSON.stringify(web, null, 4)}\n${JSON.stringify(db, null, 4)}\n`],
    ["YAML documents", `${stringify(web)}---\n${stringify(db)}`],
  ])("reads %s", async (_, content) => {
    const server = await start({ demoData: fileOf(content) });
    expect(await server.ask("k8s_list_pods", { namespace: "shop" })).toMatch(/Pods in shop: 2\.\n.*\ndb \| Running/);
  });

  test("what the file lacks is unknown, not absent", async () => {
    const server = await start({ demoData: fileOf(list) });
    expect(await server.fail("k8s_list", { kind: "svc" })).toContain("the --demo-data file holds no services");
    expect(await server.fail("k8s_logs", { name: "web" })).toContain("holds no logs");
    expect(await server.ask("k8s_describe", { name: "web" })).toContain("events: could not be read");
  });

  test("a broken file is refused without being quoted", async () => {
    const starting = startTestServer({ plugins: [k8s], demoData: fileOf('{"password": canary-1') });
    await expect(starting).rejects.toThrow(/saved is not complete JSON or YAML$/);
  });
});
