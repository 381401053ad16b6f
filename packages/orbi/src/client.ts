import { join } from "node:path";
import { type ConnectContext, type Http, isLabError } from "@homelab/mcp-core";
import type * as z from "zod";
import { Memory } from "./memory.js";
import { readNetwork } from "./network.js";
import type { settings } from "./settings.js";
import { Session } from "./soap/session.js";

export class OrbiClient {
  readonly session: Session;
  readonly memory: Memory;
  readonly host: string;
  private readonly http: Http;

  constructor({ username, password, refreshMinutes, ...rest }: z.output<typeof settings>, context: ConnectContext) {
    this.http = context.http({ ...rest, isLenient: true, prefersTls: !/:(?:80|5000)\/?$/.test(rest.url) });
    this.host = new URL(this.http.url).hostname;
    this.session = new Session(this.http, { username, password }, context.maskCredentials);
    this.memory = new Memory({
      url: this.http.url,
      file: join(context.stateDir, "network.json"),
      interval: refreshMinutes * 60_000,
      closing: context.closing,
      read: () => readNetwork(this.session),
    });
  }

  /** "up" or "down", from a page that needs no login. Undefined if the router answers without saying. */
  async internet(): Promise<string | undefined> {
    try {
      const { body } = await this.http.text("/currentsetting.htm");
      return /InternetConnectionStatus=(\w+)/.exec(body)?.[1]?.toLowerCase();
    } catch (error) {
      if (isLabError(error, "not-found", "denied", "upstream")) return undefined;
      throw error;
    }
  }
}
