import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { Reply } from "../soap/xml.js";
import type { DemoRouter, Fields } from "./story.js";

const TRAFFIC = {
  NewTodayUpload: "2,310.40",
  NewTodayDownload: "18,204.11",
  NewMonthUpload: "96,118.00/3,203.93",
  NewMonthDownload: "612,950.52/20,431.68",
};

/** An Orbi's SOAP API, which escapes nothing and answers HTTP 200 whatever happens. */
export function orbiServer(router: DemoRouter): Hono {
  const app = new Hono();
  let isConfiguring = false;
  const reads: Record<string, () => string> = {
    "DeviceInfo:1#GetInfo": () => elements({ ModelName: "RBR750", Firmwareversion: "V7.2.8.2" }),
    "DeviceInfo:1#GetSystemInfo": () => elements({ NewCPUUtilization: "14", NewMemoryUtilization: "52" }),
    "DeviceInfo:1#GetAttachDevice2": () => listOf("NewAttachDevice", "Device", router.devices),
    "DeviceInfo:1#GetAllSatellites": () => listOf("CurrentSatellites", "satellite", router.satellites),
    "DeviceInfo:1#GetMissingSatellites": () => listOf("MissingSatelliteList", "satellite", router.missing),
    "DeviceConfig:1#GetTrafficMeterStatistics": () => elements(TRAFFIC),
    "WANEthernetLinkConfig:1#GetEthernetLinkStatus": () => elements({ NewEthernetLinkStatus: "Up" }),
    "WANIPConnection:1#GetInfo": () =>
      elements({ NewExternalIPAddress: "203.0.113.7", NewPassword: "canary-pppoe-1b7e" }),
  };

  app.use(async (c, next) => {
    if (router.downFor === 0) return next();
    router.downFor--;
    return c.body(null, 503);
  });
  app.get("/currentsetting.htm", (c) =>
    c.html(`Model=RBR750\r\nInternetConnectionStatus=${router.internet}\r\nLoginMethod=2.0\r\n`),
  );
  app.post("/soap/server_sa/", async (c) => {
    const action = c.req.header("soapaction")?.replace("urn:NETGEAR-ROUTER:service:", "") ?? "";
    if (action === "DeviceConfig:1#SOAPLogin") {
      if (new Reply(await c.req.text()).text("Password") !== router.password) return soapReply("401");
      router.session = `sess_id=canary-${randomUUID()}`;
      return soapReply("000", "", { "set-cookie": `${router.session}; HttpOnly` });
    }
    if (!router.session || c.req.header("cookie") !== router.session) return soapReply("401");
    if (action === "DeviceConfig:1#ConfigurationStarted") {
      isConfiguring = true;
      return soapReply("000");
    }
    if (action === "DeviceConfig:1#Reboot") {
      if (!isConfiguring) return soapReply("001");
      isConfiguring = false;
      Object.assign(router, { session: undefined, downFor: 7 });
      return soapReply("000");
    }
    const read = reads[action];
    return read ? soapReply("000", read()) : soapReply("501");
  });
  return app;
}

function elements(fields: Fields): string {
  return Object.entries(fields)
    .map(([name, value]) => `<${name}>${value}</${name}>`)
    .join("\n");
}

function listOf(list: string, item: string, all: Fields[]): string {
  return elements({ [list]: all.map((fields) => elements({ [item]: elements(fields) })).join("\n") });
}

export function soapReply(code: string, content = "", headers: Fields = {}): Response {
  const body = elements({ "soap-env:Body": elements({ "m:Response": content, ResponseCode: code }) });
  const xml = `<?xml version="1.0" encoding="UTF-8"?>\n${elements({ "soap-env:Envelope": body })}`;
  return new Response(xml, { headers: { "content-type": "text/xml", ...headers } });
}
