import { DEMO_DOMAIN, DEMO_MACHINES } from "@homelab/mcp-core/demo";
import type { Resource, Site, Target } from "../schemas.js";

export type DemoResource = Omit<Resource, "targets"> & { targets: Target[] };

export interface DemoState {
  sites: Site[];
  resources: DemoResource[];
  /** The URLs that answer a health check. */
  answering: Set<string>;
}

const DOCKERBOX = DEMO_MACHINES.dockerbox.ip;
const [HOME, CLUSTER] = [1, 2];

export function demoResource(
  id: number,
  name: string,
  target: Pick<Target, "ip" | "port"> & Partial<Target>,
  more: Partial<Resource> = {},
): DemoResource {
  const check = { hcEnabled: true, hcScheme: "http", hcHostname: target.ip, hcPort: target.port, hcPath: "/" };
  const timing = { hcInterval: 30, hcUnhealthyInterval: 2, hcTimeout: 2 };
  const siteId = target.ip.includes(".svc") ? CLUSTER : HOME;
  return {
    resourceId: id,
    niceId: `${name}-resource`,
    name,
    enabled: true,
    fullDomain: `${name}.${DEMO_DOMAIN}`,
    mode: "http",
    ssl: true,
    sso: true,
    ...more,
    targets: [{ targetId: 100 + id, siteId, method: "http", enabled: true, ...check, ...timing, ...target }],
  };
}

export function demoState(): DemoState {
  const inCluster = (name: string, namespace: string, port: number): Pick<Target, "ip" | "port"> => ({
    ip: `${name}.${namespace}.svc.cluster.local`,
    port,
  });
  const immichCheck = {
    hcPort: 3001,
    hcPath: "/api/server/ping",
    hcHeaders: [{ name: "x-api-key", value: "canary-immich-check-3f9d" }],
  };
  const raw = { mode: "tcp", proxyPort: 2222, fullDomain: null, enabled: false };
  const resources = [
    demoResource(1, "photos", { ip: DOCKERBOX, port: 2283, ...immichCheck }),
    demoResource(2, "vaultwarden", { ip: DOCKERBOX, port: 8222, hcPath: "/alive" }),
    demoResource(3, "jellyfin", { ip: DOCKERBOX, port: 8096, hcPath: "/health" }, { sso: false }),
    demoResource(4, "sonarr", { ip: DOCKERBOX, port: 8989, hcPath: "/ping?apikey=canary-sonarr-ping-77b1" }),
    demoResource(5, "pihole", { ip: DOCKERBOX, port: 8053, hcEnabled: false }, { sso: false, enabled: false }),
    demoResource(6, "gitea", inCluster("gitea", "dev", 3000)),
    demoResource(7, "grafana", inCluster("grafana", "monitoring", 3000)),
    demoResource(8, "nextcloud", inCluster("nextcloud", "home", 80), { sso: false, passwordId: 1 }),
    demoResource(9, "nas-sftp", { ip: DEMO_MACHINES.nas.ip, port: 22, method: null, hcEnabled: false }, raw),
  ];
  const newt = { type: "newt", online: true, newtVersion: "1.10.2" };
  return {
    sites: [
      { siteId: HOME, niceId: "home", name: "home", ...newt, megabytesIn: 8200, megabytesOut: 91_400 },
      { siteId: CLUSTER, niceId: "cluster", name: "cluster", ...newt, megabytesIn: 610, megabytesOut: 4300 },
      { siteId: 3, niceId: "vps", name: "vps", type: "local" },
    ],
    resources,
    answering: new Set([
      `http://${DOCKERBOX}:2283/api/server/ping`,
      `http://${DOCKERBOX}:8096/health`,
      `http://${DOCKERBOX}:8989/ping`,
      "http://grafana.monitoring.svc.cluster.local:3000/",
      "http://nextcloud.home.svc.cluster.local:80/",
    ]),
  };
}
