import { isRecord } from "../collections.js";
import type { Http } from "../upstream/http.js";

/** For a check: the text at these keys of an answer. Proxies and look-alikes may not serve it, which is no fault. */
export async function versionAt(http: Http, path: string, ...keys: string[]): Promise<string | undefined> {
  const body = await http.json(path).catch(() => undefined);
  const version = keys.reduce((value, key) => (isRecord(value) ? value[key] : undefined), body);
  return typeof version === "string" && version !== "" ? version : undefined;
}
