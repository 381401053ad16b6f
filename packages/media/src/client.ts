import type { App } from "./apps/app.js";
import type { Arr } from "./apps/arr.js";
import type { Gluetun } from "./apps/gluetun.js";
import type { Jellyfin } from "./apps/jellyfin.js";
import type { Prowlarr } from "./apps/prowlarr.js";
import type { Qbittorrent } from "./apps/qbittorrent.js";

/** Whichever apps the settings name. */
export interface Stack {
  arrs: Arr[];
  prowlarr?: Prowlarr;
  qbittorrent?: Qbittorrent;
  jellyfin?: Jellyfin;
  gluetun?: Gluetun;
}

/** In the order that a download passes them. */
export function appsOf({ gluetun, prowlarr, qbittorrent, arrs, jellyfin }: Stack): App[] {
  return [gluetun, prowlarr, qbittorrent, ...arrs, jellyfin].filter((app) => app !== undefined);
}
