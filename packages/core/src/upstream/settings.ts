import { isIP } from "node:net";
import * as z from "zod";
import { LabError } from "../errors.js";

/** A setting that is masked everywhere, and can come from a file or a command. */
export function secretSetting(description: string): z.ZodString {
  return z.string().meta({ secret: true, description });
}

/** A setting that names a file or folder. `~` is expanded, and a relative path starts at the settings file. */
export function pathSetting(description: string): z.ZodString {
  return z.string().meta({ path: true, description });
}

/** The settings of any system that is reached over HTTP. Extend it with the system's own. */
export const httpSettings = z.object({
  url: z.string().refine(isUrl, "is not an http or https URL").describe("Address, with any path prefix"),
  token: secretSetting("API token").optional(),
  username: z.string().optional().describe("User name"),
  password: secretSetting("Password").optional(),
  caFile: pathSetting("Certificate of a private CA, in PEM").optional(),
  fingerprint: z
    .string()
    .regex(/^(?:sha256[ :=]*(?:fingerprint=)?)?(?:[0-9a-f]{2}:?){32}$/i, "is not a SHA-256 fingerprint")
    .optional()
    .describe("SHA-256 fingerprint that pins a self-signed certificate"),
  headers: z.record(z.string(), secretSetting("Header value")).optional().describe("Extra headers, for an auth proxy"),
});

export type HttpSettings = z.output<typeof httpSettings>;

function isUrl(text: string): boolean {
  return /^(?:https?:\/\/|(?!.*:\/\/))/i.test(text) && URL.canParse(text.includes("://") ? text : `http://${text}`);
}

/** An address as people type it. Without a scheme, public names and the usual TLS ports get https. */
export function parseUrl(text: string, prefersTls = false): URL {
  if (!isUrl(text)) throw new LabError("settings", `${text} is not an http or https URL`);
  if (text.includes("://")) return new URL(text);
  const { hostname, port } = new URL(`http://${text}`);
  const isPublicName =
    hostname.includes(".") && !isIP(hostname) && !/\.(?:local|lan|svc|internal|arpa)$/.test(hostname);
  const isTls = prefersTls || port.endsWith("443") || (!/:\d+(?:\/|$)/.test(text) && isPublicName);
  return new URL(`${isTls ? "https" : "http"}://${text}`);
}

/** A template tag that keeps every value inside its own path segment. */
export function urlPath(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  const segments = values.map((value) => {
    if (/^\.{0,2}$/.test(String(value))) throw new LabError("input", `"${value}" is not a name`);
    return encodeURIComponent(value);
  });
  return String.raw({ raw: parts }, ...segments);
}
