import { expect, test } from "vitest";
import { startOrbi } from "../../test/orbi.js";
import { soapReply } from "../demo/server.js";

test("devices, although two names break the XML", async () => {
  const { ask } = await startOrbi();
  expect(await ask("devices")).toMatchInlineSnapshot(`
    "Connected devices: 11.
    device | ip | mac | link | signal | via
    pve1 | 192.0.2.11 | - | wired | - | router
    pve2 | 192.0.2.12 | - | wired | - | router
    k3s-1 | 192.0.2.21 | - | wired | - | router
    k3s-2 | 192.0.2.22 | - | wired | - | router
    k3s-3 | 192.0.2.23 | - | wired | - | router
    dockerbox | 192.0.2.30 | - | wired | - | router
    nas | 192.0.2.40 | - | wired | - | router
    AT&T TV | 192.0.2.101 | - | 5GHz 866Mbit/s | 62 | router
    laptop | 192.0.2.102 | - | 5GHz 866Mbit/s | 71 | Upstairs
    phone | 192.0.2.103 | - | 5GHz 866Mbit/s | 48 | Upstairs
    - | 192.0.2.117 | 02:00:5e:20:00:75 | 2.4GHz 72Mbit/s | 33 | router"
  `);
});

test("by MAC, satellite or connection, and a slip", async () => {
  const { ask, fail } = await startOrbi();
  expect(await ask("devices", { search: "02-00-5E-20-00-65" })).toMatch(/: 1\.\n.*\nAT&T TV/);
  expect(await ask("devices", { search: "upstairs" })).toContain(": 2.");
  expect(await ask("devices", { search: "wifi" })).toContain(": 4.");
  expect(await fail("devices", { search: "labtop" })).toContain("Did you mean laptop?");
});

test.each(["I <3 cats", "a\u0001b", "a <b c", "x <!-- y", "<![CDATA[", "</Device>"])(
  "a device called %j hides no other",
  async (name) => {
    const { ask, router } = await startOrbi();
    router.devices[0]!.Name = name;
    expect(await ask("devices")).toContain("Connected devices: 11.");
  },
);

test("the packed list of older firmware", async () => {
  const packed =
    "2@1;10.0.0.2;me@home;x;02:00:00:00:00:01;wireless;72;50;Block@2;10.0.0.3;&lt;unknown&gt;;02:00:00:00:00:02";
  const { ask } = await startOrbi({
    GetAttachDevice2: () => soapReply("501"),
    GetAttachDevice: () => soapReply("0", `<NewAttachDevice>${packed}</NewAttachDevice>`),
  });
  expect(await ask("devices")).toMatchInlineSnapshot(`
    "Connected devices: 2.
    device | ip | mac | link | signal | blocked
    me@home;x | 10.0.0.2 | - | wireless 72Mbit/s | 50 | yes
    - | 10.0.0.3 | 02:00:00:00:00:02 | - | - | -"
  `);
});
