import type { Demo, DemoContext } from "@homelab/mcp-core";
import type { Hono } from "hono";
import type { Settings } from "../settings.js";
import { gluetunServer } from "./gluetun.js";
import { jellyfinServer } from "./jellyfin.js";
import { DEMO_KEY, DEMO_LOGIN, type StackState } from "./model.js";
import { qbittorrentServer } from "./qbittorrent.js";
import { arrServer, prowlarrServer } from "./servarr.js";
import { demoState } from "./story.js";

export function serversFor(state: StackState): Record<keyof StackState, Hono> {
  return {
    sonarr: arrServer(state.sonarr, state.qbittorrent),
    radarr: arrServer(state.radarr, state.qbittorrent),
    prowlarr: prowlarrServer(state.prowlarr),
    qbittorrent: qbittorrentServer(state.qbittorrent),
    jellyfin: jellyfinServer(state.jellyfin),
    gluetun: gluetunServer(state.gluetun),
  };
}

export async function startDemo({ serve }: DemoContext): Promise<Demo<Settings>> {
  const started = Object.entries(serversFor(demoState())).map(async ([name, server]) => {
    const credentials = name === "qbittorrent" ? DEMO_LOGIN : { token: DEMO_KEY };
    return [name, { url: await serve(server), runsIn: name, ...credentials }];
  });
  return { settings: Object.fromEntries(await Promise.all(started)) };
}
