import { join } from "node:path";
import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { LRUCache } from "lru-cache";
import { keptSecret, newSecret } from "../access/secrets.js";
import { LabError } from "../errors.js";
import type { Lab } from "../lab/lab.js";

const COOKIE = "homelab_session";
const LIFETIME_SECONDS = 7 * 24 * 3600;

export function pagePasswordOf({ settings, redactor }: Lab): { value: string; file?: string } {
  const { pagePassword, token, stateDir } = settings;
  if (pagePassword && pagePassword === token) {
    throw new LabError(
      "settings",
      "HOMELAB_PAGE_PASSWORD must differ from HOMELAB_TOKEN, or an assistant could approve its own plans.",
    );
  }
  if (pagePassword) return { value: pagePassword };
  const file = join(stateDir, "page-password");
  const value = keptSecret(file);
  redactor.add([value]);
  return { value, file };
}

/** Who is logged in. Each login has a secret that its forms must send back, which no other site can know. */
export class Logins {
  private readonly formSecrets = new LRUCache<string, string>({ max: 100, ttl: LIFETIME_SECONDS * 1000 });

  constructor(private readonly isHttps: boolean) {}

  start(context: Context): void {
    const id = newSecret();
    this.formSecrets.set(id, newSecret());
    setCookie(context, COOKIE, id, { httpOnly: true, sameSite: "Lax", secure: this.isHttps, maxAge: LIFETIME_SECONDS });
  }

  end(context: Context): void {
    this.formSecrets.delete(deleteCookie(context, COOKIE) ?? "");
  }

  formSecretOf(context: Context): string | undefined {
    return this.formSecrets.get(getCookie(context, COOKIE) ?? "");
  }
}
