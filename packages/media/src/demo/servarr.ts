import { type Context, Hono } from "hono";
import type { HealthCheck, Subject, Title } from "../apps/arr-schemas.js";
import { type ArrState, DEMO_KEY, DEMO_PASSKEY, type ProwlarrState, type QbittorrentState } from "./model.js";

function servarr(base: string, version: string, state: { health: HealthCheck[] }): Hono {
  const app = new Hono().basePath(base);
  app.use(async (c, next) => (c.req.header("x-api-key") === DEMO_KEY ? next() : c.body(null, 401)));
  app.get("/system/status", (c) => c.json({ version }));
  app.get("/health", (c) => c.json(state.health.map((check) => ({ ...check, wikiUrl: "https://wiki.servarr.com/" }))));
  return app;
}

export function prowlarrServer(state: ProwlarrState): Hono {
  const app = servarr("/api/v1", "1.37.0.5076", state);
  const fields = [{ name: "passkey", value: DEMO_PASSKEY }];
  app.get("/indexer", (c) => c.json(state.indexers.map(({ id, name, enable }) => ({ id, name, enable, fields }))));
  app.get("/indexerstatus", (c) =>
    c.json(
      state.indexers.flatMap(({ id, failingSince }) =>
        failingSince ? { indexerId: id, initialFailure: new Date(failingSince) } : [],
      ),
    ),
  );
  return app;
}

export function arrServer(state: ArrState, client: QbittorrentState): Hono {
  const app = servarr("/api/v3", state.version, state);
  const downloadUrl = `https://indexer.example/get/${DEMO_PASSKEY}/1.torrent`;
  app.get("/rootfolder", (c) => c.json(state.folders));
  app.get("/qualityprofile", (c) => c.json(state.profiles));
  app.get("/calendar", (c) => c.json(state.calendar.filter((entry) => isInRange(c, entry))));
  app.get("/history/since", (c) => {
    const records = state.history.filter(({ date }) => date >= (c.req.query("date") ?? ""));
    return c.json(records.map((record) => ({ ...asRequested(c, record), data: { ...record.data, downloadUrl } })));
  });
  addQueue(app, state, client);
  addLibrary(app, state);
  return app;
}

function addQueue(app: Hono, state: ArrState, client: QbittorrentState): void {
  app.get("/queue", (c) => {
    const { page = "1", pageSize = "10", includeUnknownSeriesItems, includeUnknownMovieItems } = c.req.query();
    const all = state.queue.filter(
      ({ series, movie }) => series || movie || includeUnknownSeriesItems || includeUnknownMovieItems,
    );
    const records = all.slice((+page - 1) * +pageSize, +page * +pageSize).map((record) => asRequested(c, record));
    return c.json({ page: +page, pageSize: +pageSize, totalRecords: all.length, records });
  });
  app.delete("/queue/bulk", async (c) => {
    const { ids } = await c.req.json<{ ids: number[] }>();
    const hashes = state.queue.filter(({ id }) => ids.includes(id)).map(({ downloadId }) => downloadId?.toLowerCase());
    state.queue = state.queue.filter(({ id }) => !ids.includes(id));
    if (c.req.query("removeFromClient") !== "false")
      client.torrents = client.torrents.filter(({ hash }) => !hashes.includes(hash));
    return c.json({});
  });
  app.post("/queue/grab/:id", (c) => {
    const record = state.queue.find(({ id }) => id === +c.req.param("id"));
    if (!record) return c.json({ message: "NotFound" }, 404);
    Object.assign(record, { status: "downloading", downloadId: `SABnzbd_nzo_${record.id}` });
    return c.json({});
  });
  app.post("/command", async (c) => {
    const { name } = await c.req.json<{ name: string }>();
    const isInClient = (id?: string | null): boolean => client.torrents.some(({ hash }) => hash === id?.toLowerCase());
    if (name === "RefreshMonitoredDownloads")
      state.queue = state.queue.filter(
        (one) => !one.clearsOnRetry && (one.downloadClient !== "qBittorrent" || isInClient(one.downloadId)),
      );
    return c.json({ id: 1, name, status: "queued" }, 201);
  });
  app.get("/command/:id", (c) => c.json({ id: 1, status: "completed" }));
}

function addLibrary(app: Hono, state: ArrState): void {
  const idOf = ({ tvdbId, tmdbId }: Title): string => (state.kind === "series" ? `tvdb:${tvdbId}` : `tmdb:${tmdbId}`);
  app.get(`/${state.kind}`, (c) => c.json(state.titles.filter(({ id }) => id)));
  app.get(`/${state.kind}/lookup`, (c) => {
    const term = (c.req.query("term") ?? "").toLowerCase();
    const words = state.kind === "movie" ? term.replace(/ \(\d{4}\)$/, "") : term;
    const found = state.titles.filter((one) => idOf(one) === term || one.title.toLowerCase().includes(words));
    // A lookup counts no files, even of a title in the library.
    return c.json(
      found.map((one) => ({
        ...one,
        hasFile: undefined,
        statistics: one.statistics && { seasonCount: one.statistics.seasonCount },
      })),
    );
  });
  app.get(`/${state.kind}/:id`, (c) => c.json(state.titles.find(({ id }) => id === +c.req.param("id"))));
  app.post(`/${state.kind}`, async (c) => {
    const posted = await c.req.json<Title>();
    const known = state.titles.find((one) => idOf(one) === idOf(posted));
    if (!known || known.id) return c.json([{ propertyName: "Id", errorMessage: "This title cannot be added" }], 400);
    const id = state.titles.filter((one) => one.id).length + 1;
    return c.json(Object.assign(known, { id, qualityProfileId: posted.qualityProfileId }), 201);
  });
}

/** A record holds its series, episode or movie only on request. */
function asRequested<T extends Subject>(c: Context, record: T): T {
  const { includeSeries, includeEpisode, includeMovie } = c.req.query();
  return {
    ...record,
    series: includeSeries ? record.series : undefined,
    episode: includeEpisode ? record.episode : undefined,
    movie: includeMovie ? record.movie : undefined,
  };
}

function isInRange(c: Context, entry: object): boolean {
  const { start = "", end = "" } = c.req.query();
  return Object.values(entry).some((value) => typeof value === "string" && value >= start && value <= end);
}
