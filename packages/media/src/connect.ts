import type { ConnectContext } from "@homelab/mcp-core";
import { Gluetun } from "./apps/gluetun.js";
import { Jellyfin } from "./apps/jellyfin.js";
import { Prowlarr } from "./apps/prowlarr.js";
import { Qbittorrent } from "./apps/qbittorrent.js";
import { Radarr } from "./apps/radarr.js";
import { Sonarr } from "./apps/sonarr.js";
import type { Stack } from "./client.js";
import type { AppSettings, Settings } from "./settings.js";

export function connect(settings: Settings, context: ConnectContext): Stack {
  const { sonarr, sonarrs, radarr, radarrs, prowlarr, qbittorrent, jellyfin, gluetun } = settings;
  return {
    arrs: [
      ...labelled("sonarr", sonarr, sonarrs).map(([label, own]) => new Sonarr(label, own, context)),
      ...labelled("radarr", radarr, radarrs).map(([label, own]) => new Radarr(label, own, context)),
    ],
    prowlarr: prowlarr && new Prowlarr("prowlarr", prowlarr, context),
    qbittorrent: qbittorrent && new Qbittorrent(qbittorrent, context),
    jellyfin: jellyfin && new Jellyfin(jellyfin, context),
    gluetun: gluetun && new Gluetun(gluetun, context),
  };
}

function labelled(app: string, main?: AppSettings, named: Record<string, AppSettings> = {}): [string, AppSettings][] {
  const further = Object.entries(named).map(([name, own]): [string, AppSettings] => [`${app}-${name}`, own]);
  return main ? [[app, main], ...further] : further;
}
