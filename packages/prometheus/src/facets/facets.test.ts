import { DEMO_MACHINES } from "@homelab/mcp-core/demo";
import { expect, test } from "vitest";
import { startDemo } from "../../test/demo.js";
import type { Prometheus } from "../client.js";
import { causeOf } from "../outages.js";
import { addresses, inventory } from "./inventory.js";

const { homelab } = await startDemo();
const context = (await homelab.lab.instances[0]!.context()) as { client: Prometheus };

test("a machine that has gone silent keeps its place in the inventory", async () => {
  expect((await inventory(context)).find(({ name }) => name === "k3s-3")).toMatchObject({
    layer: "os",
    state: "not reporting",
    identity: { uuid: DEMO_MACHINES["k3s-3"].uuid, ip: "192.0.2.23", host: expect.arrayContaining(["k3s-3"]) },
  });
});

test("a host's name covers its address, and a job's name only its single endpoint", async () => {
  const names = Object.fromEntries((await addresses(context)).map(({ address, name }) => [address, name]));
  expect(names).toMatchObject({ "192.0.2.40": "nas", "192.0.2.1:9101": "router" });
  expect(names["192.0.2.1"]).toBeUndefined();
});

test.each([
  ['Get "http://a/metrics?pin=canary": context deadline exceeded', "timed out"],
  ['Get "https://a/metrics?pin=canary": x509: certificate has expired', "x509: certificate has expired"],
  [
    'unexpected status code when scraping "http://a/m?pin=canary": 401',
    'unexpected status code when scraping "http://a/m": 401',
  ],
])("the cause in %s", (error, cause) => {
  expect(causeOf(error)).toBe(cause);
});
