import { currentScope, type Http, isLabError, LabError } from "@homelab/mcp-core";
import type { Reply } from "./xml.js";

/** `Service#Method`. */
export type Action = `${string}#${string}`;

interface Login {
  username: string;
  password: string;
}

const NOT_LOGGED_IN = 401;
const UNSUPPORTED = [404, 501];
const MEANINGS: Record<number, string> = {
  401: "not logged in",
  404: "no such service",
  501: "no such method",
  503: "busy",
};

/** The router's SOAP API: one request at a time, on one login that is renewed only when it is refused. */
export class Session {
  private cookie?: string;
  private isLoggedIn = false;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly http: Http,
    private readonly login: Login,
    private readonly maskCredentials: (values: string[]) => void,
  ) {}

  call(action: Action, args: Record<string, string> = {}): Promise<Reply> {
    const turn = this.queue.then(() => this.loggedIn(action, args));
    this.queue = turn.catch(() => {});
    return turn;
  }

  /** Undefined where this model lacks the method. */
  callIfSupported(action: Action): Promise<Reply | undefined> {
    return this.call(action).catch(ifUnsupported);
  }

  private async loggedIn(action: Action, args: Record<string, string>): Promise<Reply> {
    currentScope().signal.throwIfAborted();
    if (this.isLoggedIn) {
      try {
        return await this.send(action, args);
      } catch (error) {
        if (!isLabError(error) || error.status !== NOT_LOGGED_IN) throw error;
      }
    }
    await this.logIn();
    return this.send(action, args);
  }

  private async logIn(): Promise<void> {
    const { username, password } = this.login;
    this.isLoggedIn = false;
    this.cookie = undefined;
    try {
      const reply = await this.send("DeviceConfig#SOAPLogin", { Username: username, Password: password }).catch(
        ifUnsupported,
      );
      if (!reply) await this.send("ParentalControl#Authenticate", { NewUsername: username, NewPassword: password });
    } catch (error) {
      if (!isLabError(error) || error.status === undefined) throw error;
      if (error.status === NOT_LOGGED_IN)
        throw new LabError("denied", "The router refused the login", { fix: "Check the administrator's password." });
      if (!UNSUPPORTED.includes(error.status)) throw error;
      throw new LabError("settings", `${this.http.url} has no SOAP API`, {
        fix: "Try https on port 443 or 5555, or http on 5000.",
      });
    }
    this.isLoggedIn = true;
  }

  private async send(action: Action, args: Record<string, string>): Promise<Reply> {
    const xml = await import("./xml.js");
    const [service, method = ""] = action.split("#");
    const urn = `urn:NETGEAR-ROUTER:service:${service}:1`;
    const { body, headers } = await this.http.text("/soap/server_sa/", {
      method: "POST",
      isRead: method.startsWith("Get"),
      // Some firmware matches the header's name by case.
      headers: {
        SOAPAction: `${urn}#${method}`,
        "content-type": "text/xml",
        ...(this.cookie && { Cookie: this.cookie }),
      },
      body: xml.envelopeOf(urn, method, args),
    });
    const cookies = headers["set-cookie"]?.map((cookie) => cookie.replace(/;.*/s, ""));
    if (cookies) this.maskCredentials(cookies);
    this.cookie = cookies?.join("; ") ?? this.cookie;

    // A failure comes with HTTP 200 too.
    const reply = new xml.Reply(body);
    const { code } = reply;
    if (code === 0) return reply;
    // On a port without the API, the router answers every path with a page of its own.
    if (code === undefined && /<html/i.test(body.slice(0, 300)))
      throw new LabError("upstream", `The router answered ${method} with a web page`, { status: 404 });
    if (code === undefined)
      throw new LabError("unreachable", `The router's answer to ${method} was cut short`, { fix: "Try again." });
    const meaning = MEANINGS[code] ? ` (${MEANINGS[code]})` : "";
    throw new LabError("upstream", `The router answered ${method} with code ${code}${meaning}`, { status: code });
  }
}

function ifUnsupported(error: unknown): undefined {
  if (isLabError(error) && UNSUPPORTED.includes(error.status ?? 0)) return undefined;
  throw error;
}
