import { randomUUID } from "node:crypto";
import { type Context, Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import type { Torrent } from "../apps/qbittorrent.js";
import { DEMO_KEY, DEMO_LOGIN, DEMO_PASSKEY, type QbittorrentState } from "./model.js";

const TRACKER = `https://tracker.example/${DEMO_PASSKEY}/announce`;

/** Speaks the dialect of `state.version`. */
export function qbittorrentServer(state: QbittorrentState): Hono {
  const version = Number.parseFloat(state.version);
  const isRecent = version >= 5.2;
  const cookie = isRecent ? "QBT_SID_8080" : "SID";
  const done = (c: Context, text = ""): Response => (isRecent ? c.body(null, 204) : c.text(text));
  const app = new Hono().basePath("/api/v2");

  app.post("/auth/login", async (c) => {
    const { username, password } = await c.req.parseBody();
    if (username !== DEMO_LOGIN.username || password !== DEMO_LOGIN.password)
      return isRecent ? c.text("Unauthorized", 401) : c.text("Fails.");
    const session = `canary-${randomUUID()}`;
    state.sessions.add(session);
    setCookie(c, cookie, session, { httpOnly: true });
    return done(c, "Ok.");
  });
  app.use(async (c, next) => {
    const hasKey = isRecent && c.req.header("authorization") === `Bearer ${DEMO_KEY}`;
    return hasKey || state.sessions.has(getCookie(c, cookie) ?? "") ? next() : c.text("Forbidden", 403);
  });

  const chosen = (hashes: unknown): Torrent[] =>
    state.torrents.filter(({ hash }) => hashes === "all" || String(hashes).split("|").includes(hash));
  app.get("/app/version", (c) => c.text(`v${state.version}`));
  app.get("/app/preferences", (c) => c.json({ listen_port: state.listenPort, proxy_password: "canary-proxy-2b9f" }));
  app.get("/torrents/info", (c) => c.json(chosen(c.req.query("hashes") ?? "all").map(withSecrets)));
  app.get("/sync/maindata", (c) => {
    const entries = state.torrents.map((one) => [one.hash, { ...withSecrets(one), hash: undefined }]);
    const torrents = entries.length > 0 ? Object.fromEntries(entries) : undefined;
    return c.json({ rid: 1, full_update: true, server_state: state.server, torrents });
  });
  app.get("/torrents/trackers", (c) => {
    const msg = state.torrents.find(({ hash }) => hash === c.req.query("hash"))?.trackerMessage ?? "";
    return c.json([
      { url: "** [DHT] **", status: 2, msg: "" },
      { url: TRACKER, status: msg ? 4 : 2, msg },
    ]);
  });

  const [pause, resume, paused] = version < 5 ? ["pause", "resume", "paused"] : ["stop", "start", "stopped"];
  const actions: Record<string, (torrent: Torrent) => unknown> = {
    [pause]: (one) => (one.state = paused + (one.progress === 1 ? "UP" : "DL")),
    [resume]: (one) => (one.state = one.progress === 1 ? "stalledUP" : "downloading"),
    recheck: (one) => one.state === "missingFiles" && Object.assign(one, { state: `${paused}DL`, progress: 0 }),
    reannounce: () => {},
    delete: (one) => (state.torrents = state.torrents.filter((other) => other !== one)),
  };
  for (const [verb, act] of Object.entries(actions)) {
    app.post(`/torrents/${verb}`, async (c) => {
      // An unknown hash is no error.
      for (const one of chosen((await c.req.parseBody()).hashes)) act(one);
      return done(c);
    });
  }
  return app;
}

function withSecrets(torrent: Torrent): object {
  return {
    ...torrent,
    tracker: TRACKER,
    magnet_uri: `magnet:?xt=urn:btih:${torrent.hash}&tr=${encodeURIComponent(TRACKER)}`,
  };
}
