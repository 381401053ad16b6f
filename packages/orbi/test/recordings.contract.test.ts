import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { soapReply } from "../src/demo/server.js";
import { Reply } from "../src/soap/xml.js";
import { startOrbi } from "./orbi.js";

if (!process.env.CONTRACTS_DIR) throw new Error("Set CONTRACTS_DIR to the folder of upstream specs.");
const folder = join(process.env.CONTRACTS_DIR, "orbi");
const read = (file: string) => readFileSync(join(folder, file), "utf8");
const from = (file: string) => () => new Response(read(file).replace(/^HTTP[^<]*/, ""));
const unsupported = () => soapReply("501");

const common = {
  "/currentsetting.htm": from("current_setting.txt"),
  GetSystemInfo: from("GetSystemInfo.xml"),
  GetEthernetLinkStatus: from("GetEthernetLinkStatus.xml"),
  GetMissingSatellites: unsupported,
};

test.each(readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".xml")))(
  "%s is a success",
  (file) => {
    expect(new Reply(read(file)).code).toBe(0);
  },
);

test("an RBR750 with a lone device and a lone satellite", async () => {
  const { ask } = await startOrbi({
    ...common,
    SOAPLogin: from("login_response.xml"),
    GetInfo: from("rbr750/GetInfo.xml"),
    GetAttachDevice2: from("rbr750/GetAttachDevice2.xml"),
    GetAllSatellites: from("rbr750/GetAllSatellites.xml"),
    GetTrafficMeterStatistics: from("GetTrafficMeterStatistics2.xml"),
  });
  const status = await ask("status");
  expect(status).toContain(
    "Internet up, 1 device, satellites 1/1 online.\nrouter: RBR750, firmware V7.2.8.2\nWAN link: up",
  );
  expect(status).toContain("CPU 27%, memory 59%\ntraffic: today 210Mi down, 6.2Mi up; this month 210Mi down");
  expect(status).toContain("Satellite A | 5GHz | router | 36 | 1");
  expect(await ask("devices")).toContain("media-speaker | 192.168.50.10 | 5GHz 1201Mbit/s | 62 | Satellite A");
});

test("older firmware, with the first login method and its traffic meter off", async () => {
  const { ask } = await startOrbi({
    ...common,
    SOAPLogin: unsupported,
    Authenticate: from("Authenticate-v1.http.txt"),
    GetInfo: from("DeviceInfo.xml"),
    GetAttachDevice2: unsupported,
    GetAttachDevice: from("GetAttachDevice.xml"),
    GetAllSatellites: unsupported,
    GetTrafficMeterStatistics: from("GetTrafficMeterStatistics.xml"),
  });
  expect(await ask("status")).toMatch(/^Internet up, 3 devices\.\nrouter: R7000[^]*traffic meter is probably off/);
});
