import { httpSettings, LabError, secretSetting } from "@homelab/mcp-core";
import * as z from "zod";

/** Accepts the whole header, quotes, a shell's `\!`, and a space or colon before the secret. */
const TOKEN = /^["']?(?:authorization:\s*)?(?:PVEAPIToken[= ])?([^\s=]+@[\w.-]+)\\?!([\w.-]+)[\s=:]+([\w-]+)["']?$/i;

export const settings = z.object({
  url: z
    .array(httpSettings.shape.url)
    .min(1)
    .describe("Address of a node, or of several for failover. Without a scheme: https, port 8006"),
  token: secretSetting("API token, as user@realm!id=secret").refine(
    (token) => TOKEN.test(token.trim()),
    "must be the token's id and its secret, as user@realm!id=secret (in a shell, inside single quotes)",
  ),
  caFile: httpSettings.shape.caFile.describe("The cluster's CA certificate, a copy of /etc/pve/pve-root-ca.pem"),
  fingerprint: z
    .array(httpSettings.shape.fingerprint.unwrap())
    .optional()
    .describe("SHA-256 fingerprint of each URL's certificate, in the same order"),
  headers: httpSettings.shape.headers,
});

export type Settings = z.output<typeof settings>;

export function parseToken(token: string): { id: string; secret: string } {
  const [, user, name, secret = ""] = TOKEN.exec(token.trim()) ?? [];
  return { id: `${user}!${name}`, secret };
}

export function endpointsOf({ url: urls, fingerprint: pins = [] }: Settings): { url: string; fingerprint?: string }[] {
  if (pins.length > 1 && pins.length !== urls.length) {
    throw new LabError("settings", `Proxmox has ${urls.length} URLs but ${pins.length} fingerprints`, {
      fix: "Give one for each URL, in the same order.",
    });
  }
  return urls.map((url, index) => ({ url: baseUrl(url), fingerprint: pins[index] ?? pins[0] }));
}

/** People paste a host name, the web interface's address or the API's. */
function baseUrl(text: string): string {
  const hasScheme = text.includes("://");
  const url = new URL(hasScheme ? text : `https://${text}`);
  if (!hasScheme && !/^[^/#?]*:\d+(?:[/#?]|$)/.test(text)) url.port = "8006";
  return url.origin + url.pathname.replace(/(?:\/api2(?:\/json)?)?\/*$/, "");
}
