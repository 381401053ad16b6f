import { DEMO_DOMAIN, DEMO_MACHINES } from "@homelab/mcp-core/demo";

export interface DemoMonitor {
  name: string;
  type: string;
  url?: string;
  hostname?: string;
  port?: number;
  /** 0 down, 1 up, 2 pending, 3 maintenance. */
  status: number;
  ping?: number;
  downMinutes?: number;
  certificate?: { days: number; isValid: boolean };
}

export function site(name: string, more: Partial<DemoMonitor> = {}): DemoMonitor {
  const certificate = { days: 61, isValid: true };
  return { name, type: "http", url: `https://${name}.${DEMO_DOMAIN}`, status: 1, ping: 84, certificate, ...more };
}

export function downFor(downMinutes: number): Partial<DemoMonitor> {
  return { status: 0, ping: undefined, downMinutes };
}

export function demoMonitors(repaired = new Set<string>()): DemoMonitor[] {
  const { dockerbox, nas, router } = DEMO_MACHINES;
  return [
    site("grafana"),
    site("nextcloud", { ping: 212, url: `https://monitor:canary-kuma-basic@nextcloud.${DEMO_DOMAIN}/status.php` }),
    site("jellyfin", { ping: 57 }),
    site("gitea", downFor(39)),
    site("vaultwarden", downFor(12)),
    site("photos", repaired.has(`photos.${DEMO_DOMAIN}`) ? {} : downFor(95)),
    { name: "sonarr", type: "http", url: `http://${dockerbox.ip}:8989/ping?k=canary-kuma-query`, status: 1, ping: 9 },
    { name: "nas", type: "port", hostname: nas.ip, port: 445, status: 1, ping: 1 },
    { name: "router", type: "ping", hostname: router.ip, status: 1, ping: 1 },
  ];
}
