import { httpSettings, secretSetting } from "@homelab/mcp-core";
import * as z from "zod";

const app = httpSettings.extend({
  runsIn: z
    .string()
    .optional()
    .describe("Its container's name, or its Service as namespace/name, where the URL does not tell"),
});

const arr = app.extend({
  token: secretSetting("API key, from Settings > General"),
  username: z.string().optional().describe("User name for a proxy's Basic authentication"),
});

const qbittorrent = app
  .extend({ token: secretSetting("API key, from 5.2 on, instead of a password").optional() })
  .refine(({ username, password }) => Boolean(username) === Boolean(password), {
    path: ["password"],
    message: "and the user name go together",
  });

const jellyfin = app
  .omit({ username: true, password: true })
  .extend({ token: secretSetting("API key, from Dashboard > API Keys") });

const gluetun = app.extend({ token: secretSetting("API key of a control server role").optional() });

export const settings = z
  .object({
    sonarr: arr.meta({ env: "SONARR", description: "Sonarr" }).optional(),
    radarr: arr.meta({ env: "RADARR", description: "Radarr" }).optional(),
    prowlarr: arr.meta({ env: "PROWLARR", description: "Prowlarr" }).optional(),
    qbittorrent: qbittorrent.meta({ env: "QBITTORRENT", description: "qBittorrent's web UI" }).optional(),
    jellyfin: jellyfin.meta({ env: "JELLYFIN", description: "Jellyfin" }).optional(),
    gluetun: gluetun.meta({ env: "GLUETUN", description: "Gluetun's control server" }).optional(),
    sonarrs: z.record(z.string(), arr).optional().describe("Further Sonarrs by name: anime becomes sonarr-anime"),
    radarrs: z.record(z.string(), arr).optional().describe("Further Radarrs by name: 4k becomes radarr-4k"),
  })
  .refine(
    (apps) => Object.values(apps).some((one) => Object.keys(one ?? {}).length > 0),
    "No app is set. Set SONARR_URL and SONARR_TOKEN, or those of another app",
  );

export type Settings = z.output<typeof settings>;
export type AppSettings = z.output<typeof app>;
