import { expect, test } from "vitest";
import { startOrbi } from "../../test/orbi.js";
import { soapReply } from "../demo/server.js";

test("status, on one login and one request at a time", async () => {
  const { ask, timesCalled, soapCalls } = await startOrbi();
  const [answer] = await Promise.all([ask("status"), ask("status"), ask("devices")]);
  expect(answer).toMatchInlineSnapshot(`
    "Internet up, 11 devices, satellites 1/1 online.
    router: RBR750, firmware V7.2.8.2
    WAN link: up
    WAN address: 203.0.113.7
    load: CPU 14%, memory 52%
    traffic: today 18Gi down, 2.3Gi up; this month 599Gi down, 94Gi up
    satellite | backhaul | to | signal | devices
    Upstairs | 5GHz | router | 36 | 2"
  `);
  expect([timesCalled("SOAPLogin"), soapCalls.most]).toEqual([1, 1]);
});

test("a session that someone else has ended is renewed once", async () => {
  const { ask, router, timesCalled } = await startOrbi();
  await ask("status");
  router.session = "sess_id=another";
  expect(await ask("status")).toContain("RBR750");
  expect(timesCalled("SOAPLogin")).toBe(2);
});

test("a failure inside HTTP 200 is a gap or an error, never an empty result", async () => {
  const partly = await startOrbi({ GetSystemInfo: () => soapReply("503") });
  expect(await partly.ask("status")).toContain(
    "Not checked: load (The router answered GetSystemInfo with code 503 (busy))",
  );
  const busy = await startOrbi({ GetAttachDevice2: () => soapReply("503") });
  expect(await busy.fail("devices")).toContain("code 503 (busy)");
  const cut = await startOrbi({
    GetAttachDevice2: () => new Response("<Envelope><Device><MAC>02:00:00:00:00:01</MAC></Device><Dev"),
  });
  expect(await cut.fail("devices")).toContain("cut short");
});

test("a wrong password is tried once, and a wrong port says which to try", async () => {
  const stranger = await startOrbi({}, { ORBI_PASSWORD: "not-the-password" });
  expect(await stranger.fail("status")).toContain("refused the login");
  expect(stranger.methods).toEqual(["SOAPLogin"]);
  const notFound = () => new Response("", { status: 404 });
  expect(await (await startOrbi({ SOAPLogin: notFound, Authenticate: notFound })).fail("status")).toContain("5555");
});

test("a web page is data only where some firmware wraps its settings in one", async () => {
  const page = (text: string) => () => new Response(`<html><body>${text}</body></html>`);
  const wrapped = await startOrbi({ "/currentsetting.htm": page("InternetConnectionStatus=Down") });
  expect(await wrapped.ask("status")).toMatch(/^Internet down/);
  const wrongPort = await startOrbi({ SOAPLogin: page("Log in"), Authenticate: page("Log in") });
  expect(await wrongPort.fail("status")).toContain("has no SOAP API");
});
