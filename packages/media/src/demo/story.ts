import { createHash } from "node:crypto";
import { minutesAgo } from "@homelab/mcp-core/demo";
import type { HistoryRecord, QueueRecord, Subject, Title } from "../apps/arr-schemas.js";
import type { Item } from "../apps/jellyfin.js";
import type { Torrent } from "../apps/qbittorrent.js";
import type { ArrState, JellyfinState, StackState } from "./model.js";

const GI = 1024 ** 3;
const HOUR = 60;
const DAY = 24 * HOUR;
const FREE = 657 * GI;
const EXIT_IP = "203.0.113.58";
const FORWARDED_PORT = 51413;

/** Half a minute more keeps the ages in answers steady. */
const iso = (minutes: number): string => new Date(minutesAgo(minutes + 0.5)).toISOString();
const seconds = (minutes: number): number => Math.floor(minutesAgo(minutes) / 1000);

export function torrent(name: string, state: string, progress: number, more: Partial<Torrent> = {}): Torrent {
  return {
    hash: createHash("sha1").update(name).digest("hex"),
    name,
    state,
    progress,
    size: 2 * GI,
    dlspeed: 0,
    eta: 8_640_000,
    ratio: progress === 1 ? 1.4 : 0,
    category: "",
    added_on: seconds(10 * HOUR),
    completion_on: progress === 1 ? seconds(9 * HOUR) : -1,
    last_activity: seconds(1),
    num_complete: 12,
    content_path: `/data/torrents/${name}`,
    ...more,
  };
}

export function queued(id: number, source: Torrent, more: Partial<QueueRecord>): QueueRecord {
  return {
    id,
    title: source.name,
    status: source.progress === 1 ? "completed" : "downloading",
    trackedDownloadStatus: "ok",
    trackedDownloadState: "downloading",
    downloadId: source.hash.toUpperCase(),
    downloadClient: "qBittorrent",
    size: source.size,
    sizeleft: source.size * (1 - source.progress),
    ...more,
  };
}

function event(eventType: string, minutes: number, source: Torrent, subject: Subject): HistoryRecord {
  const quality = { quality: { name: "Bluray-1080p" } };
  return {
    eventType,
    date: iso(minutes),
    sourceTitle: source.name,
    downloadId: source.hash.toUpperCase(),
    quality,
    ...subject,
  };
}

function series(
  title: string,
  year: number,
  tvdbId: number,
  owned?: [id: number, files: number, episodes: number],
): Title {
  const [id, episodeFileCount, episodeCount] = owned ?? [];
  const statistics = { seasonCount: 3, episodeFileCount, episodeCount };
  return {
    id,
    title,
    year,
    tvdbId,
    status: "continuing",
    network: "Channel 9",
    monitored: true,
    qualityProfileId: 4,
    statistics,
  };
}

function movie(title: string, year: number, tmdbId: number, id?: number, hasFile = false): Title {
  return {
    id,
    title,
    year,
    tmdbId,
    status: "released",
    monitored: true,
    isAvailable: true,
    hasFile,
    qualityProfileId: 4,
  };
}

function arr(kind: ArrState["kind"], version: string, folder: string, rest: Partial<ArrState>): ArrState {
  const profiles = [
    { id: 1, name: "Any" },
    { id: 4, name: "HD-1080p" },
    { id: 5, name: "Ultra-HD" },
  ];
  const folders = [{ path: folder, freeSpace: FREE }];
  return { kind, version, health: [], titles: [], queue: [], history: [], calendar: [], folders, profiles, ...rest };
}

/** Invented series and silent films. All is well but for one import. */
export function demoState(): StackState {
  const harbour = series("Harbour Lights", 2023, 900101, [1, 18, 19]);
  const orbit = series("Low Orbit", 2021, 900102, [2, 8, 16]);
  const metropolis = movie("Metropolis", 1927, 19, 1, true);
  const general = movie("The General", 1926, 961, 2);
  const episodeOf = (of: Title, seasonNumber: number, episodeNumber: number): Subject => ({
    series: of,
    episode: { seasonNumber, episodeNumber },
  });

  const stuck = torrent("Harbour.Lights.S03E05.1080p.WEB", "stalledUP", 1, {
    category: "tv",
    completion_on: seconds(5 * HOUR),
  });
  const pack = torrent("Low.Orbit.S02.1080p.BluRay", "downloading", 0.62, {
    category: "tv",
    size: 24 * GI,
    dlspeed: 8 * 1024 ** 2,
    eta: 1170,
  });
  const waiting = torrent("The.General.1926.1080p.BluRay", "queuedDL", 0, { category: "movies", size: 7 * GI });
  const episode = torrent("Harbour.Lights.S03E04.1080p.BluRay", "uploading", 1, { category: "tv", private: true });
  const film = torrent("Metropolis.1927.1080p.BluRay", "stalledUP", 1, { category: "movies", size: 11 * GI });
  const image = torrent("debian-13.1.0-amd64-netinst.iso", "stoppedUP", 1, { size: 0.75 * GI });

  return {
    sonarr: arr("series", "4.0.15.2941", "/data/tv", {
      titles: [harbour, orbit, series("Night Ferry", 2024, 900103)],
      queue: [
        queued(101, stuck, {
          ...episodeOf(harbour, 3, 5),
          trackedDownloadStatus: "warning",
          trackedDownloadState: "importPending",
          statusMessages: [{ title: stuck.name, messages: ["Found archive file, might need to be extracted"] }],
        }),
        ...[1, 2, 3, 4, 5, 6, 7, 8].map((number) => queued(200 + number, pack, episodeOf(orbit, 2, number))),
      ],
      history: [
        event("grabbed", 10 * HOUR, stuck, episodeOf(harbour, 3, 5)),
        event("grabbed", 10 * HOUR, episode, episodeOf(harbour, 3, 4)),
        event("downloadFolderImported", 8 * HOUR, episode, episodeOf(harbour, 3, 4)),
      ],
      calendar: [{ series: harbour, seasonNumber: 3, episodeNumber: 6, airDateUtc: iso(-4.5 * DAY), hasFile: false }],
    }),
    radarr: arr("movie", "5.26.2.10099", "/data/movies", {
      titles: [metropolis, general, movie("Metropolis", 2001, 9606), movie("Nosferatu", 1922, 653)],
      queue: [queued(301, waiting, { movie: general, status: "queued" })],
      history: [event("downloadFolderImported", 7 * HOUR, film, { movie: metropolis })],
    }),
    prowlarr: {
      health: [],
      indexers: ["Archive", "Lighthouse", "Reelhouse", "Retired"].map((name, id) => ({
        id,
        name,
        enable: name !== "Retired",
      })),
    },
    qbittorrent: {
      version: "5.1.2",
      listenPort: FORWARDED_PORT,
      server: {
        connection_status: "connected",
        dl_info_speed: pack.dlspeed,
        up_info_speed: 420 * 1024,
        free_space_on_disk: FREE,
        last_external_address_v4: EXIT_IP,
      },
      torrents: [stuck, pack, waiting, episode, film, image],
      sessions: new Set(),
    },
    jellyfin: jellyfin(),
    gluetun: { status: "running", publicIp: EXIT_IP, port: FORWARDED_PORT },
  };
}

function jellyfin(): JellyfinState {
  const ticks = (minutes: number): number => minutes * 600_000_000;
  const film: Item = {
    Name: "Metropolis",
    Type: "Movie",
    ProductionYear: 1927,
    RunTimeTicks: ticks(148),
    DateCreated: iso(7 * HOUR),
  };
  const episode: Item = {
    Name: "Slack Water",
    Type: "Episode",
    SeriesName: "Harbour Lights",
    ParentIndexNumber: 3,
    IndexNumber: 4,
    RunTimeTicks: ticks(52),
    DateCreated: iso(8 * HOUR),
  };
  return {
    version: "10.10.7",
    items: [
      film,
      episode,
      { Name: "Harbour Lights", Type: "Series", ProductionYear: 2023, DateCreated: iso(400 * DAY) },
    ],
    sessions: [
      {
        UserName: "family",
        DeviceName: "Living room TV",
        Client: "Android TV",
        NowPlayingItem: film,
        PlayState: { PositionTicks: ticks(41), PlayMethod: "DirectPlay" },
      },
      {
        UserName: "guest",
        DeviceName: "Firefox",
        Client: "Jellyfin Web",
        RemoteEndPoint: "198.51.100.24",
        NowPlayingItem: episode,
        PlayState: { PositionTicks: ticks(12), IsPaused: true, PlayMethod: "Transcode" },
        TranscodingInfo: {
          VideoCodec: "h264",
          Height: 720,
          IsVideoDirect: false,
          TranscodeReasons: ["VideoCodecNotSupported"],
        },
      },
      { UserName: "family", DeviceName: "Tablet", Client: "Jellyfin Android", PlayState: {} },
    ],
  };
}
