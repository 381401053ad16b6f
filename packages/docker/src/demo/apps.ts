import type { Labels } from "../api.js";

export interface DemoApp {
  name: string;
  image: string;
  /** Mebibytes of image and of memory, and cores in use. */
  size: [image: number, memory: number, cpu: number];
  project?: string;
  /** "outside:inside", as in a Compose file. The first is the one that Traefik routes to. */
  ports?: string[];
  isPublic?: boolean;
  env?: string[];
  command?: string[];
  check?: string[];
  binds?: string[];
  labels?: Labels;
  dependsOn?: string[];
  networkOf?: string;
  /** Written every few minutes. */
  routine: string;
}

const LINUXSERVER = ["PUID=1000", "PGID=1000", "TZ=Europe/Lisbon"];

function arr(name: string, port: number, memory: number): DemoApp {
  return {
    name,
    project: "media",
    image: `lscr.io/linuxserver/${name}:latest`,
    size: [memory + 20, memory, memory / 20_000],
    ports: [`${port}:${port}`],
    isPublic: true,
    env: LINUXSERVER,
    check: ["CMD", "curl", "-f", `http://localhost:${port}/ping?apikey=canary-${name}-check-51c2`],
    binds: [`/srv/${name}:/config`, "/mnt/tank/media:/data"],
    labels: { "homepage.widget.key": `canary-${name}-label-90d4` },
    routine: "[Info] Scheduler: Task completed",
  };
}

export const DEMO_APPS: DemoApp[] = [
  arr("sonarr", 8989, 210),
  arr("radarr", 7878, 190),
  arr("prowlarr", 9696, 140),
  {
    name: "gluetun",
    project: "media",
    image: "qmcgaw/gluetun:v3",
    size: [42, 38, 0.03],
    ports: ["8080:8080", "8000:8000"],
    env: ["VPN_TYPE=wireguard", "WIREGUARD_PRIVATE_KEY=canary-wireguard-key-3e7b"],
    check: ["CMD-SHELL", "/gluetun-entrypoint healthcheck"],
    routine: "INFO [healthcheck] healthy!",
  },
  {
    name: "qbittorrent",
    project: "media",
    image: "lscr.io/linuxserver/qbittorrent:latest",
    size: [196, 420, 0.12],
    env: [...LINUXSERVER, "WEBUI_PORT=8080"],
    binds: ["/srv/qbittorrent:/config", "/mnt/tank/media:/data"],
    networkOf: "gluetun",
    routine: "(N) Saved resume data",
  },
  {
    name: "jellyfin",
    project: "media",
    image: "jellyfin/jellyfin:10.10.7",
    size: [1200, 860, 0.64],
    ports: ["8096:8096"],
    isPublic: true,
    binds: ["media_jellyfin:/config", "/mnt/tank/media:/media:ro"],
    routine: "\u001b[32m[INF]\u001b[0m Scan Media Library completed",
  },
  {
    name: "immich-postgres",
    project: "photos",
    image: "postgres:16",
    size: [430, 310, 0.02],
    env: ["POSTGRES_USER=immich", "POSTGRES_PASSWORD=canary-immich-db-a81f"],
    binds: ["photos_database:/var/lib/postgresql/data"],
    routine: "LOG:  checkpoint complete",
  },
  {
    name: "immich-redis",
    project: "photos",
    image: "redis:7",
    size: [112, 14, 0.004],
    command: ["redis-server", "--requirepass", "canary-redis-flag-66d0"],
    check: ["CMD", "redis-cli", "-a", "canary-redis-flag-66d0", "ping"],
    routine: "Background saving done for canary-redis-flag-66d0",
  },
  {
    name: "immich",
    project: "photos",
    image: "ghcr.io/immich-app/immich-server:release",
    size: [1700, 1150, 0.21],
    ports: ["2283:2283"],
    isPublic: true,
    env: ["DB_URL=postgres://immich:canary-immich-db-a81f@immich-postgres:5432/immich", "REDIS_HOSTNAME=immich-redis"],
    binds: ["/mnt/tank/photos:/data"],
    dependsOn: ["immich-postgres", "immich-redis"],
    routine: "LOG [Database] Connected as immich with canary-immich-db-a81f",
  },
  {
    name: "pihole",
    project: "dns",
    image: "pihole/pihole:latest",
    size: [96, 72, 0.015],
    ports: ["8053:80", "53:53", "53:53/udp"],
    isPublic: true,
    env: ["TZ=Europe/Lisbon", "FTLCONF_webserver_api_password=canary-pihole-env-7f3a"],
    binds: ["dns_pihole:/etc/pihole"],
    routine: "INFO: Gravity database is up to date",
  },
  {
    name: "vaultwarden",
    image: "vaultwarden/server:latest",
    size: [250, 0, 0],
    ports: ["8222:80"],
    isPublic: true,
    env: ["ADMIN_TOKEN=canary-vaultwarden-admin-c4e9", "SIGNUPS_ALLOWED=false"],
    binds: ["vaultwarden:/data"],
    routine: "[INFO] Sync finished",
  },
  {
    name: "uptime-kuma",
    image: "louislam/uptime-kuma:1",
    size: [440, 130, 0.025],
    ports: ["3001:3001"],
    isPublic: true,
    binds: ["uptime-kuma:/app/data"],
    routine: "[MONITOR] INFO: Heartbeats stored",
  },
  {
    name: "n8n",
    image: "n8nio/n8n:latest",
    size: [980, 280, 0.018],
    ports: ["5678:5678"],
    isPublic: true,
    env: ["N8N_ENCRYPTION_KEY=canary-n8n-key-0b5d"],
    binds: ["n8n:/home/node/.n8n"],
    routine: "Pruned old executions",
  },
];
