import { planIn } from "@homelab/mcp-core/testing";
import { expect, test } from "vitest";
import { startOrbi } from "../../test/orbi.js";
import { soapReply } from "../demo/server.js";

test("a reboot is watched until the router is back", async () => {
  const { server, ask, steady, timesCalled } = await startOrbi();
  const { preview, result } = await server.change("orbi_reboot");
  expect(steady(`${preview}\n\n${result}`)).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on orbi; risk: disruptive.
    Warning: Wi-Fi, the internet and all that passes through the router stop for a few minutes, for 11 devices.
    Warning: That may cut this conversation off. The reboot goes on regardless; do not repeat it.
    To apply, call orbi_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Reboot the router RBR750 at 127.0.0.1

    The router is back after a while; internet up. Satellites may take longer.
    This cannot be undone.
    Next: orbi_status"
  `);
  expect(timesCalled("Reboot")).toBe(1);
  expect(await ask("status")).toContain("Internet up");
});

test("a router that goes down before it answers is not rebooted twice", async () => {
  const orbi = await startOrbi({
    Reboot() {
      orbi.router.downFor = 7;
      return new Response("<?xml");
    },
  });
  expect((await orbi.server.change("orbi_reboot")).result).toContain("The router is back");
  expect(orbi.timesCalled("Reboot")).toBe(1);
});

test("a refusal inside HTTP 200 is reported, and the configuration is closed", async () => {
  const { server, fail, methods } = await startOrbi({ Reboot: () => soapReply("001") });
  expect(await fail("confirm", planIn(await server.ask("orbi_reboot")))).toContain("Reboot with code 1");
  expect(methods.at(-1)).toBe("ConfigurationFinished");
});
