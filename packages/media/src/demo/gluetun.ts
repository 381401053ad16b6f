import { Hono } from "hono";
import { DEMO_KEY, type GluetunState } from "./model.js";

export function gluetunServer(state: GluetunState): Hono {
  const app = new Hono().basePath("/v1");
  app.use(async (c, next) => (c.req.header("x-api-key") === DEMO_KEY ? next() : c.text("Unauthorized\n", 401)));
  app.get("/vpn/status", (c) => c.json({ status: state.status }));
  app.get("/vpn/settings", (c) => c.json({ wireguard: { private_key: "canary-wireguard-key-3e7b" } }));
  app.get("/publicip/ip", (c) => c.json({ public_ip: state.publicIp, country: state.publicIp && "Netherlands" }));
  if (state.isOld) {
    app.get("/openvpn/portforwarded", (c) => c.json({ port: state.port }));
  } else {
    app.get("/portforward", (c) => c.json({ port: state.port, ports: [state.port] }));
    app.get("/openvpn/portforwarded", (c) => c.redirect("/v1/portforward", 301));
  }
  app.all("*", (c) => c.text("route not supported\n", 400));
  return app;
}
