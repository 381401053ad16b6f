import type { ConnectContext, Query } from "@homelab/mcp-core";
import * as z from "zod";
import type { AppSettings } from "../settings.js";
import { App, withKeyHeader } from "./app.js";

const text = z.string().nullish();
const amount = z.number().nullish();

const item = z.object({
  Name: text,
  Type: text,
  ProductionYear: amount,
  SeriesName: text,
  AlbumArtist: text,
  ParentIndexNumber: amount,
  IndexNumber: amount,
  RunTimeTicks: amount,
  DateCreated: text,
});
export type Item = z.output<typeof item>;

const session = z.object({
  UserName: text,
  Client: text,
  DeviceName: text,
  RemoteEndPoint: text,
  NowPlayingItem: item.nullish(),
  PlayState: z.object({ PositionTicks: amount, IsPaused: z.boolean().nullish(), PlayMethod: text }).nullish(),
  TranscodingInfo: z
    .object({
      IsVideoDirect: z.boolean().nullish(),
      IsAudioDirect: z.boolean().nullish(),
      VideoCodec: text,
      Height: amount,
      HardwareAccelerationType: text,
      TranscodeReasons: z.union([z.string(), z.array(z.string())]).nullish(),
    })
    .nullish(),
});
export type Stream = z.output<typeof session> & { NowPlayingItem: Item };

const info = z.object({ Version: z.string(), HasPendingRestart: z.boolean().nullish() });

export const MOST_NEW_ITEMS = 500;

export class Jellyfin extends App {
  constructor(settings: AppSettings, context: ConnectContext) {
    // The older X-Emby-Token header is off by default in 12.
    super("jellyfin", withKeyHeader(settings, "authorization", `MediaBrowser Token="${settings.token}"`), context);
  }

  info(): Promise<z.output<typeof info>> {
    return this.http.json("/System/Info", { schema: info });
  }

  /** Idle clients are sessions too. */
  async streams(): Promise<Stream[]> {
    const sessions = await this.http.json("/Sessions", { schema: z.array(session) });
    return sessions.filter((one): one is Stream => Boolean(one.NowPlayingItem));
  }

  /** /Items/Latest would need a user, which an API key lacks. */
  newest(): Promise<Item[]> {
    return this.items({
      includeItemTypes: ["Movie", "Episode"],
      // Episodes that are only known to exist are items too.
      excludeLocationTypes: "Virtual",
      sortBy: "DateCreated",
      sortOrder: "Descending",
      fields: "DateCreated",
      limit: MOST_NEW_ITEMS,
    });
  }

  search(searchTerm: string, includeItemTypes: string[]): Promise<Item[]> {
    return this.items({ searchTerm, includeItemTypes, limit: 10 });
  }

  private async items(filter: Query): Promise<Item[]> {
    const query = { ...filter, recursive: true, enableImages: false, enableTotalRecordCount: false };
    return (await this.http.json("/Items", { query, schema: z.object({ Items: z.array(item) }) })).Items;
  }
}
