import { type ConnectContext, type Query, urlPath } from "@homelab/mcp-core";
import * as z from "zod";
import type { AppSettings } from "../settings.js";
import { App, withKeyHeader } from "./app.js";
import * as schemas from "./arr-schemas.js";
import type { Command, HealthCheck, HistoryRecord, Profile, QueueRecord, RootFolder, Title } from "./arr-schemas.js";

const PAGE_SIZE = 1000;

/** What Sonarr, Radarr and Prowlarr share. */
export abstract class Servarr extends App {
  protected abstract readonly base: string;

  constructor(label: string, settings: AppSettings, context: ConnectContext) {
    super(label, withKeyHeader(settings, "x-api-key"), context);
  }

  async version(): Promise<string> {
    return (await this.get("/system/status", schemas.systemStatus)).version;
  }

  health(): Promise<HealthCheck[]> {
    return this.get("/health", schemas.healthChecks);
  }

  protected get<T>(path: string, schema: z.ZodType<T>, query?: Query): Promise<T> {
    return this.http.json(this.base + path, { schema, query });
  }
}

export interface Addition {
  title: Title;
  profile: Profile;
  folder: string;
  monitor?: string;
  startsSearch: boolean;
}

/** An episode that airs, or a movie that comes out. */
export interface Release extends schemas.Subject {
  time: number;
  how: string;
  hasFile: boolean;
}

/** Sonarr or Radarr: a library of titles, and a queue of downloads for it. */
export abstract class Arr extends Servarr {
  protected readonly base = "/api/v3";
  abstract readonly kind: "series" | "movie";
  /** The catalogue whose numbers identify its titles. */
  abstract readonly catalogue: "tvdb" | "tmdb";
  /** Asks for the series and episode, or the movie, inside each record. */
  protected abstract readonly withSubjects: Query;
  /** Without it, the queue hides downloads that match nothing in the library. */
  protected abstract readonly withUnmatched: Query;

  abstract calendar(start: Date, end: Date): Promise<Release[]>;
  abstract startSearch(id: number): Promise<Command>;
  protected abstract optionsFor(addition: Addition): object;

  async queue(): Promise<QueueRecord[]> {
    const records: QueueRecord[] = [];
    for (let page = 1; ; page++) {
      const query = { page, pageSize: PAGE_SIZE, ...this.withSubjects, ...this.withUnmatched };
      const answer = await this.get("/queue", schemas.queuePage, query);
      records.push(...answer.records);
      if (page * PAGE_SIZE >= answer.totalRecords) return records;
    }
  }

  history(since: Date): Promise<HistoryRecord[]> {
    return this.get("/history/since", schemas.historyRecords, { date: since.toISOString(), ...this.withSubjects });
  }

  rootFolders(): Promise<RootFolder[]> {
    return this.get("/rootfolder", schemas.rootFolders);
  }

  profiles(): Promise<Profile[]> {
    return this.get("/qualityprofile", schemas.profiles);
  }

  lookup(term: string): Promise<Title[]> {
    return this.get(`/${this.kind}/lookup`, z.array(schemas.title), { term });
  }

  library(): Promise<Title[]> {
    return this.get(`/${this.kind}`, z.array(schemas.title));
  }

  title(id: number): Promise<Title> {
    return this.get(urlPath`/${this.kind}/${id}`, schemas.title);
  }

  add(addition: Addition): Promise<Title> {
    const { title, profile, folder } = addition;
    const json = {
      title: title.title,
      year: title.year ?? undefined,
      qualityProfileId: profile.id,
      rootFolderPath: folder,
      monitored: true,
      ...this.optionsFor(addition),
    };
    return this.http.json(`${this.base}/${this.kind}`, { method: "POST", json, schema: schemas.title });
  }

  /** `removeFromClient` is on unless it is sent, and deletes the download's files too. */
  async dequeue(ids: number[], query: { removeFromClient: boolean; blocklist: boolean }): Promise<void> {
    await this.http.text(`${this.base}/queue/bulk`, { method: "DELETE", query, json: { ids } });
  }

  /** Sends a release that is being held back to the download client. */
  async grab(id: number): Promise<void> {
    await this.http.text(this.base + urlPath`/queue/grab/${id}`, { method: "POST" });
  }

  /** Has it read its download clients again, and then try the imports that are waiting. */
  refreshDownloads(): Promise<Command> {
    return this.start({ name: "RefreshMonitoredDownloads" });
  }

  command(id: number): Promise<Command> {
    return this.get(urlPath`/command/${id}`, schemas.command);
  }

  protected start(json: object): Promise<Command> {
    return this.http.json(`${this.base}/command`, { method: "POST", json, schema: schemas.command });
  }
}
