import { expect, test } from "vitest";
import { refusal, startArgo } from "../../test/argo.js";

const answering = (response: () => Response) =>
  startArgo({ intercept: ({ url }) => (url.pathname.endsWith("/logs") ? response() : undefined) });

test("logs hide the pod's own secrets, and point to the crashed run", async () => {
  const argo = await startArgo();
  expect(await argo.ask("argocd_logs", { name: "zigbee2mqtt" })).toMatchInlineSnapshot(`
    "zigbee2mqtt (zigbee2mqtt-7d9c6b5f4-x2k8p): read all 4 lines (188B, oldest lately).
    Last lines, newest lately (quoted data):
    > info: Starting Zigbee2MQTT version 2.0.0
    > info: Connecting to MQTT as z2m with [redacted]
    > error: Failed to open the adapter /dev/ttyUSB0: no valid USB adapter found
    > info: Exiting
    Next: argocd_logs name=zigbee2mqtt previous=true"
  `);
  expect(await argo.ask("argocd_logs", { name: "zigbee2mqtt", search: "adapter", previous: true }))
    .toMatchInlineSnapshot(`
    "zigbee2mqtt (zigbee2mqtt-7d9c6b5f4-x2k8p): read all 4 lines (188B, oldest lately); 1 with "adapter".
    Last lines, newest lately (quoted data):
    > error: Failed to open the adapter /dev/ttyUSB0: no valid USB adapter found"
  `);
  expect(argo.requests.at(-1)!.url.searchParams.get("previous")).toBe("true");
  expect(await argo.ask("argocd_logs", { name: "grafana", previous: true })).toMatchInlineSnapshot(
    `"No container of grafana has restarted."`,
  );
});

test("each container of a pod is read by name", async () => {
  const argo = await startArgo();
  (argo.app("grafana").live[0] as any).spec.template.spec.containers.push({ name: "sidecar", image: "sidecar:1" });
  expect(await argo.ask("argocd_logs", { name: "grafana" })).toContain("/sidecar] info: Ready");
  expect(await argo.fail("argocd_logs", { name: "grafana", container: "sidcar" })).toContain("Did you mean sidecar?");
});

test.each([
  { error: { grpc_code: 2, message: "pods is forbidden" } },
  { result: { content: "pods is forbidden", podName: "", last: false } },
])("an error after a 200 is an error: %j", async (entry) => {
  const argo = await answering(() => new Response(`${JSON.stringify(entry)}\n`));
  expect(await argo.fail("argocd_logs", { name: "grafana" })).toBe(
    "Argo CD could not read the logs: pods is forbidden",
  );
});

test("a missing logs grant is named", async () => {
  const argo = await answering(() => refusal(403, "permission denied"));
  expect(await argo.fail("argocd_logs", { name: "grafana" })).toMatchInlineSnapshot(
    `"Argo CD at URL answered 403: permission denied. Since Argo CD 3.0 the account needs "logs, get" as well."`,
  );
});
