import { type ConnectContext, LabError, type Query } from "@homelab/mcp-core";
import * as z from "zod";
import type { AppSettings } from "../settings.js";
import { App } from "./app.js";
import { Session } from "./qbittorrent-session.js";
import { maskPasskeysOf } from "./text.js";

// The magnet link and the tracker's URL hold passkeys, and are dropped here. Times are epoch seconds.
const fields = z.object({
  name: z.string(),
  state: z.string(),
  progress: z.number(),
  size: z.number(),
  dlspeed: z.number(),
  eta: z.number(),
  ratio: z.number(),
  category: z.string(),
  added_on: z.number(),
  completion_on: z.number(),
  last_activity: z.number(),
  num_complete: z.number(),
  content_path: z.string().optional(),
  private: z.boolean().nullish(),
});
const torrent = fields.extend({ hash: z.string() });
export type Torrent = z.output<typeof torrent>;

const serverState = z.object({
  connection_status: z.string(),
  dl_info_speed: z.number(),
  up_info_speed: z.number(),
  free_space_on_disk: z.number().optional(),
  use_alt_speed_limits: z.boolean().optional(),
  last_external_address_v4: z.string().optional(),
});
const mainData = z.object({ server_state: serverState, torrents: z.record(z.string(), fields).default({}) });
const trackers = z.array(z.object({ url: z.string(), status: z.number(), msg: z.string() }));

export interface Transfers {
  state: z.output<typeof serverState>;
  torrents: Torrent[];
}

const TRACKER_WORKING = 2;
const FIRST_TRACKER_FAULT = 4;

export class Qbittorrent extends App {
  private readonly session: Session;

  constructor({ username, password, ...rest }: AppSettings, context: ConnectContext) {
    super("qbittorrent", rest, context);
    this.session = new Session(this.http, rest.token ? {} : { username, password }, context);
  }

  async version(): Promise<string> {
    return (await this.text("/app/version")).replace(/^v/, "");
  }

  async transfers(): Promise<Transfers> {
    const { server_state: state, torrents } = await this.get("/sync/maindata", mainData);
    return { state, torrents: Object.entries(torrents).map(([hash, one]) => ({ ...one, hash })) };
  }

  async torrent(hash: string): Promise<Torrent | undefined> {
    return (await this.get("/torrents/info", z.array(torrent), { hashes: oneHash(hash) }))[0];
  }

  async listenPort(): Promise<number> {
    return (await this.get("/app/preferences", z.object({ listen_port: z.number() }))).listen_port;
  }

  /** What a tracker says is wrong, if none of a torrent's trackers works. */
  async trackerComplaint(hash: string): Promise<string | undefined> {
    const listed = await this.get("/torrents/trackers", trackers, { hash });
    // DHT, PeX and LSD are listed among them.
    const real = listed.filter(({ url }) => url.includes("://"));
    for (const { url } of real) maskPasskeysOf(url);
    if (real.some(({ status }) => status === TRACKER_WORKING)) return undefined;
    return real.find(({ status, msg }) => status >= FIRST_TRACKER_FAULT && msg)?.msg;
  }

  async setPaused(hash: string, isPaused: boolean): Promise<void> {
    const isBefore5 = Number.parseInt(await this.version()) < 5;
    const [pause, resume] = isBefore5 ? ["pause", "resume"] : ["stop", "start"];
    await this.act(isPaused ? pause : resume, hash);
  }

  recheck(hash: string): Promise<void> {
    return this.act("recheck", hash);
  }

  reannounce(hash: string): Promise<void> {
    return this.act("reannounce", hash);
  }

  remove(hash: string, deleteFiles: boolean): Promise<void> {
    return this.act("delete", hash, { deleteFiles });
  }

  private async act(verb: string, hash: string, options: Query = {}): Promise<void> {
    await this.text(`/torrents/${verb}`, { hashes: oneHash(hash), ...options });
  }

  private get<T>(path: string, schema: z.ZodType<T>, query?: Query): Promise<T> {
    return this.session.send((headers) => this.http.json(`/api/v2${path}`, { schema, query, headers }));
  }

  private async text(path: string, form?: Query): Promise<string> {
    const method = form ? "POST" : "GET";
    return (await this.session.send((headers) => this.http.text(`/api/v2${path}`, { method, form, headers }))).body;
  }
}

/** To qBittorrent, "all" and "a|b" are hashes too. */
function oneHash(hash: string): string {
  if (/^[\da-f]{40}$/.test(hash)) return hash;
  throw new LabError("refused", "Nothing was sent to qbittorrent: that is not the hash of one torrent");
}
