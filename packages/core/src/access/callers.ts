import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { LabError } from "../errors.js";
import type { Homelab } from "../lab/homelab.js";
import type { Rights } from "../lab/lab.js";
import { oidcVerifier, type VerifyAccessToken } from "./oidc.js";
import { isSameSecret, keptSecret } from "./secrets.js";
import { TokenStore } from "./tokens.js";

export interface Caller {
  /** Owns plans and pages, and stands in the audit trail. */
  name: string;
  /** Changes with the caller's rights, so that nothing made under the old ones is used again. */
  key: string;
  /** The homelab as these rights show it. */
  homelab: Homelab;
}

/** Tells who a bearer token is. */
export class Callers {
  /** Set if the token was made here, for want of a configured one. */
  readonly tokenFile?: string;
  private readonly token?: string;
  private readonly named: TokenStore;
  private readonly verify?: VerifyAccessToken;
  private readonly views = new LRUCache<string, Homelab>({ max: 100 });

  constructor(
    private readonly homelab: Homelab,
    isLoopback: boolean,
  ) {
    const { settings, log, closing, redactor } = homelab.lab;
    const { token, oidcIssuer, oidcAudience, publicUrl, stateDir } = settings;
    this.named = new TokenStore(stateDir, log);
    if (oidcIssuer) {
      if (!publicUrl)
        throw new LabError(
          "settings",
          "HOMELAB_OIDC_ISSUER needs HOMELAB_PUBLIC_URL, which names this server to the provider.",
        );
      this.verify = oidcVerifier(oidcIssuer, oidcAudience ?? resourceUrlOf(publicUrl), closing);
    }
    if (!isLoopback && !token && !oidcIssuer && this.named.list().length === 0) {
      const fix = 'Set HOMELAB_TOKEN, make one with the "token add" command, or set HOMELAB_OIDC_ISSUER.';
      throw new LabError("settings", "Serving beyond the loopback address needs a configured token", { fix });
    }
    if (isLoopback && !token) this.tokenFile = join(stateDir, "token");
    this.token = this.tokenFile ? keptSecret(this.tokenFile) : token;
    redactor.add([this.token]);
  }

  async identify(bearer: string): Promise<Caller | undefined> {
    const { writes, oidcUsers, oidcSystems, oidcWrites } = this.homelab.lab.settings;
    if (this.token && isSameSecret(bearer, this.token)) return this.callerOf("token", { writes });
    const named = this.named.find(bearer);
    if (named) return this.callerOf(`token ${named.name}`, { systems: named.systems, writes: named.writes });
    const subject = await this.verify?.(bearer);
    if (!subject || (oidcUsers && !oidcUsers.includes(subject))) return undefined;
    return this.callerOf(`oidc ${subject}`, { systems: oidcSystems, writes: oidcWrites });
  }

  private callerOf(name: string, rights: Rights): Caller {
    const described = JSON.stringify(rights);
    const homelab = this.views.get(described) ?? this.homelab.restrictedTo(rights);
    this.views.set(described, homelab);
    return { name, key: `${name} ${described}`, homelab };
  }
}

export function resourceUrlOf(publicUrl: string): string {
  return `${publicUrl.replace(/\/+$/, "")}/mcp`;
}
