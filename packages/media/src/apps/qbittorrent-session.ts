import { cached, type Cached, type ConnectContext, type Http, isLabError, LabError } from "@homelab/mcp-core";

export interface Login {
  username?: string;
  password?: string;
}

type Headers = Record<string, string>;

/** Trades a password for a session cookie, and again when the session has ended. */
export class Session {
  private readonly headers: Cached<Headers>;
  /** Five wrong logins ban the address, which Sonarr and Radarr often share. So a refused one is never repeated. */
  private refusal?: LabError;

  constructor(
    private readonly http: Http,
    private readonly login: Login,
    private readonly context: ConnectContext,
  ) {
    this.headers = cached(context.closing, Infinity, () => this.logIn());
  }

  async send<T>(request: (headers: Headers) => Promise<T>): Promise<T> {
    if (!this.login.password) return request({});
    const used = this.headers();
    const headers = await used;
    try {
      return await request(headers);
    } catch (error) {
      if (!isLabError(error) || error.status !== 403) throw error;
      // Parallel requests share one new login.
      if (this.headers() === used) this.headers.forget();
      return request(await this.headers());
    }
  }

  private async logIn(): Promise<Headers> {
    if (this.refusal) throw this.refusal;
    const request = { method: "POST" as const, form: { ...this.login }, accept: [401, 403] };
    const { status, body, headers } = await this.http.text("/api/v2/auth/login", request);
    // qBittorrent refuses in plain text. Anything else is a proxy's answer, which counts towards no ban.
    if (status >= 400 && /json|html/.test(headers["content-type"] ?? "")) {
      const fix = "Add the proxy's headers to the settings.";
      throw new LabError("denied", `A proxy before qbittorrent answered ${status}`, { fix });
    }
    if (status === 403) {
      const fix = "Wait for the ban to end, or restart qBittorrent.";
      throw new LabError("denied", "qbittorrent has banned this address after failed logins", { fix });
    }
    // Before 5.2 a wrong password gets a 200. A 401 is also the answer to a Host header that it does not expect.
    if (status === 401 || body.trim() === "Fails.") {
      const host = status === 401 ? " and that the URL's port is the web UI's own" : "";
      this.refusal = new LabError("denied", "qbittorrent refused the login", {
        fix: `Check the user name and password${host}, then restart this server.`,
      });
      throw this.refusal;
    }
    // The cookie's name differs between versions.
    const cookies = (headers["set-cookie"] ?? []).map((cookie) => cookie.replace(/;.*/, ""));
    this.context.maskCredentials(cookies.map((cookie) => cookie.slice(cookie.indexOf("=") + 1)));
    return cookies.length > 0 ? { cookie: cookies.join("; ") } : {};
  }
}
