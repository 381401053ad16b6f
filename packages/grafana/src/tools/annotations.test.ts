import { startTestServer, planIn } from "@homelab/mcp-core/testing";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { loki } from "@homelab/mcp-loki";
import { freezeTime, startGrafana } from "../../test/grafana.js";
import { grafana } from "../index.js";

beforeEach(() => freezeTime());

test("notes and alert history are listed apart", async () => {
  const { ask } = await startGrafana();
  expect(await ask("grafana_annotations")).toMatchInlineSnapshot(`
    "Annotations in the last 7d: 2.
    when | text | tags | dashboard | by | id
    25m ago | "Deployed zigbee2mqtt, see https://ci:[redacted]@woodpecker.lab.example" | deploy | - | sa-ci | 3
    3d ago | "Replaced the UPS battery" | maintenance | Nodes | admin | 1"
  `);
  expect(await ask("grafana_annotations", { type: "alert" })).toMatchInlineSnapshot(`
    "Alert state changes in the last 7d: 1.
    when | state | text
    1d ago | Pending → Alerting | "FilesystemAlmostFull {mountpoint=/mnt/tank} - B=0.9""
  `);
  expect(await ask("grafana_annotations", { dashboard: "nodes", tags: "deploy", since: "1h" })).toMatchInlineSnapshot(
    `"No annotations on Nodes tagged deploy in the last 1h."`,
  );
});

test("a note is added at the time that was previewed, and can be removed", async () => {
  const { ask, change, state } = await startGrafana();
  const time = Date.now() - 600_000;
  const preview = await ask("grafana_add_annotation", {
    text: "Swapped a disk",
    dashboard: "Nodes",
    tags: "disk,nas",
    time: "10m",
  });
  expect(state.annotations).toHaveLength(3);
  vi.setSystemTime(Date.now() + 120_000);
  expect(await ask("grafana_confirm", planIn(preview))).toMatchInlineSnapshot(`
    "Added annotation 4.
    Undo: grafana_delete_annotation id=4"
  `);
  expect(state.annotations.at(-1)).toMatchObject({
    text: "Swapped a disk",
    dashboardUID: "nodes",
    tags: ["disk", "nas"],
    time,
  });

  const { result } = await change("grafana_delete_annotation", { id: 4 });
  expect(result).toContain(`grafana_add_annotation text="Swapped a disk" dashboard=nodes tags=disk,nas time=${time}`);
  expect(state.annotations).toHaveLength(3);
});

test("a change does not act on part of a name, or on a span that runs backwards", async () => {
  const { fail } = await startGrafana();
  expect(await fail("grafana_add_annotation", { text: "x", dashboard: "App" })).toContain("Did you mean App logs");
  expect(await fail("grafana_add_annotation", { text: "x", until: "1h" })).toContain("until is before time");
});

test("notes and alerts that started are part of the lab's changes", async () => {
  const server = await startTestServer({ plugins: [grafana, loki], demo: true });
  onTestFinished(() => server.close());
  expect(await server.ask("lab_changes", { since: "2d" })).toMatchInlineSnapshot(`
    "(demo data) 2 changes since 2d ago, newest first.
    25m ago note (deploy): "Deployed zigbee2mqtt, see https://ci:[redacted]@woodpecker.lab.example"
    1d ago FilesystemAlmostFull: Grafana alert started firing
    How far back each source reaches: grafana: all annotations; this server: its audit trail."
  `);
});
