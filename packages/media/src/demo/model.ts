import type { HealthCheck, HistoryRecord, Profile, QueueRecord, RootFolder, Title } from "../apps/arr-schemas.js";
import type { Item } from "../apps/jellyfin.js";
import type { Torrent, Transfers } from "../apps/qbittorrent.js";

export interface ArrState {
  kind: "series" | "movie";
  version: string;
  health: HealthCheck[];
  /** All that a lookup can find. Those with an id are the library. */
  titles: Title[];
  queue: (QueueRecord & { clearsOnRetry?: boolean })[];
  history: HistoryRecord[];
  calendar: object[];
  folders: RootFolder[];
  profiles: Profile[];
}

export interface ProwlarrState {
  health: HealthCheck[];
  indexers: { id: number; name: string; enable: boolean; failingSince?: number }[];
}

export interface QbittorrentState {
  version: string;
  listenPort: number;
  server: Transfers["state"];
  torrents: (Torrent & { trackerMessage?: string })[];
  sessions: Set<string>;
}

export interface JellyfinState {
  version: string;
  sessions: object[];
  items: Item[];
}

export interface GluetunState {
  status: string;
  publicIp: string;
  port: number;
  /** It has only the old route for the forwarded port. */
  isOld?: boolean;
}

export interface StackState {
  sonarr: ArrState;
  radarr: ArrState;
  prowlarr: ProwlarrState;
  qbittorrent: QbittorrentState;
  jellyfin: JellyfinState;
  gluetun: GluetunState;
}

export const DEMO_KEY = "canary-media-api-key-4f1a";
export const DEMO_LOGIN = { username: "admin", password: "canary-qbittorrent-password-8c2e" };
export const DEMO_PASSKEY = "canary-tracker-passkey-61d0";
