import { isIP } from "node:net";
import { hostname as ownName } from "node:os";
import { type Entity, type Identity, isLoopback, type Link, type NamedAddress } from "@homelab/mcp-core";
import type { App } from "../apps/app.js";
import { appsOf, type Stack } from "../client.js";
import { refOf } from "../pipeline/report.js";

/** Each app, linked to where it listens. It asks no app, so it also places one that is down. */
export function inventory(stack: Stack): Entity[] {
  return appsOf(stack).map((app) => {
    const places = [placeOf(app), ...(isBehindVpn(app, stack) ? [{ ref: "docker:container/qbittorrent" }] : [])];
    const needs = places.map((to): Link => ({ relation: "runs on", to }));
    return { ref: refOf(app), kind: "app", name: app.label, needs, next: "media_status" };
  });
}

export function addresses(stack: Stack): NamedAddress[] {
  return appsOf(stack).flatMap(({ http, label }) => {
    const { hostname, port, pathname } = new URL(http.url);
    // With a path, the address is a proxy's.
    return isIP(hostname) && port && pathname === "/" && !isLoopback(hostname)
      ? { address: `${hostname}:${port}`, name: label }
      : [];
  });
}

/** Core takes the first of these keys that some system knows, with the machine as the last resort. */
function placeOf({ runsIn, http }: App): Identity {
  if (runsIn) return { ref: runsIn.includes("/") ? `k8s:Service/${runsIn}` : `docker:container/${runsIn}` };
  const { hostname, port, protocol, host } = new URL(http.url);
  const machine = isLoopback(hostname) ? ownName() : hostname;
  return {
    ref: refFor(hostname),
    endpoint: `${machine}:${port || (protocol === "https:" ? 443 : 80)}`,
    url: [http.url, host],
    host: machine,
  };
}

/** Inside Compose a container is reached by its name, and inside a cluster a Service as `name.namespace`. */
function refFor(hostname: string): string | undefined {
  if (/^[\w-]+$/.test(hostname)) return `docker:container/${hostname}`;
  const [, name, namespace] = /^([\w-]+)\.([\w-]+)(?:\.svc(?:\..*)?)?$/.exec(hostname) ?? [];
  return name && `k8s:Service/${namespace}/${name}`;
}

/** A client that shares Gluetun's network is reached at Gluetun's container, so its own is found by its usual name. */
function isBehindVpn(app: App, { qbittorrent, gluetun }: Stack): boolean {
  if (app !== qbittorrent || app.runsIn || !gluetun) return false;
  return new URL(app.http.url).hostname === new URL(gluetun.http.url).hostname;
}
