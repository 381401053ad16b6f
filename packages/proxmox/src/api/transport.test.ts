import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { planIn } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import { connectTo, recordedStandIn, serve, startLab, steady } from "../../test/lab.js";

async function serveRaw(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const dropping: RequestListener = (request) => request.socket.destroy();

test("reads fail over from a node that drops connections and from one that is silent", async () => {
  const urls = [await serveRaw(dropping), await serveRaw(() => {}), await serve(recordedStandIn())];
  const server = await connectTo(urls.join(", "));
  expect(await server.ask("proxmox_list_guests")).toContain("k3s-1");
});

test("a node that is cut off from the cluster is not believed over one with quorum", async () => {
  const [cutOff, majority] = [recordedStandIn(), recordedStandIn()];
  cutOff.state.isQuorate = false;
  cutOff.state.nodes[1]!.isOnline = false;
  majority.state.nodes[0]!.isOnline = false;
  const server = await connectTo(`${await serve(cutOff)},${await serve(majority)}`);
  await expect.poll(() => server.ask("proxmox_nodes"), { timeout: 30_000 }).toMatch(/has quorum[^]*pve1.*offline/);
});

test("when no node answers, each is named", async () => {
  const server = await connectTo([await serveRaw(dropping), await serveRaw(dropping)].join());
  expect(steady(await server.fail("proxmox_nodes"))).toMatchInlineSnapshot(
    `"No node answered: Proxmox at http://HOST did not answer: the connection was reset; Proxmox at http://HOST did not answer: the connection was reset. Check that they are running and that their addresses are right."`,
  );
});

test("a change goes to a live node when the first has died since the preview", async () => {
  const cluster = recordedStandIn();
  let isDead = false;
  const first = await serve({
    fetch: (request) => (isDead ? new Response(null, { status: 502 }) : cluster.fetch(request)),
  });
  const server = await connectTo(`${first},${await serve(cluster)}`);
  const preview = await server.ask("proxmox_start", { name: "minecraft" });
  isDead = true;
  expect(await server.ask("proxmox_confirm", planIn(preview))).toContain("minecraft (CT 201) is running");
  expect(cluster.writes()).toHaveLength(1);
});

test("a change whose answer is lost is sent to no other node", async () => {
  const cluster = recordedStandIn();
  cluster.hooks.intercept = ({ method }) => (method === "POST" ? new Response(null, { status: 502 }) : undefined);
  const server = await connectTo(`${await serve(cluster)},${await serve(cluster)}`);
  const preview = await server.ask("proxmox_start", { name: "minecraft" });
  expect(await server.fail("proxmox_confirm", planIn(preview))).toMatch(/^Outcome unknown/);
  expect(cluster.writes()).toHaveLength(1);
});

test("no request is chunked, and a DELETE has no body", async () => {
  const lab = await startLab();
  await lab.change("proxmox_create_snapshot", { name: "unifi", snapshot: "before", description: "größer & mehr=1" });
  await lab.change("proxmox_stop", { name: "unifi" });
  await lab.change("proxmox_set_resources", { name: "unifi", cpus: 1 });
  expect(lab.guest("unifi").snapshots[0]?.description).toBe("größer & mehr=1");
  await lab.change("proxmox_destroy", { name: "unifi" });
  expect(lab.sent.filter(({ headers }) => headers.has("transfer-encoding"))).toEqual([]);
  expect(lab.writes().map(({ method, headers }) => [method, headers.has("content-length")])).toEqual([
    ["POST", true],
    ["POST", true],
    ["PUT", true],
    ["DELETE", false],
  ]);
});

test("before 8.4 the reason is taken from the status line", async () => {
  const url = await serveRaw((_, response) => response.writeHead(500, "ipcc_send_rec failed").end('{"data":null}'));
  expect(await (await connectTo(url)).fail("proxmox_nodes")).toContain("500: ipcc_send_rec failed");
});

test("a refused parameter is named", async () => {
  const lab = await startLab();
  const body = { data: null, message: "Parameter verification failed.\n", errors: { timeframe: "not in the list" } };
  lab.hooks.intercept = ({ path }) => (path.endsWith("rrddata") ? Response.json(body, { status: 400 }) : undefined);
  expect(await lab.fail("proxmox_usage", { name: "pve1" })).toContain("failed. timeframe: not in the list");
});

test("a task id stays inside its path segment", async () => {
  const lab = await startLab();
  await lab.fail("proxmox_tasks", { upid: "UPID:pve1:a/../b?c=1#d" });
  expect(lab.sent[0]?.path).toMatch(/^\/nodes\/pve1\/tasks\/UPID%3Apve1%3Aa%2F\.\.%2Fb%3Fc%3D1%23d\/(status|log)$/);
});
