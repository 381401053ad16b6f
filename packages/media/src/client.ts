import type { ConnectContext } from "@homelab/mcp-core";
import type { App } from "./apps/app.js";
import type { Arr } from "./apps/arr.js";
import { Gluetun } from "./apps/gluetun.js";
import { Jellyfin } from "./apps/jellyfin.js";
import { Prowlarr } from "./apps/prowlarr.js";
import { Qbittorrent } from "./apps/qbittorrent.js";
import { Radarr } from "./apps/radarr.js";
import { Sonarr } from "./apps/sonarr.js";
import type { AppSettings, Settings } from "./settings.js";

/** Whichever apps the settings name. */
export interface Stack {
  arrs: Arr[];
  prowlarr?: Prowlarr;
  qbittorrent?: Qbittorrent;
  jellyfin?: Jellyfin;
  gluetun?: Gluetun;
}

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

/** In the order that a download passes them. */
export function appsOf({ gluetun, prowlarr, qbittorrent, arrs, jellyfin }: Stack): App[] {
  return [gluetun, prowlarr, qbittorrent, ...arrs, jellyfin].filter((app) => app !== undefined);
}

function labelled(app: string, main?: AppSettings, named: Record<string, AppSettings> = {}): [string, AppSettings][] {
  const further = Object.entries(named).map(([name, own]): [string, AppSettings] => [`${app}-${name}`, own]);
  return main ? [[app, main], ...further] : further;
}
