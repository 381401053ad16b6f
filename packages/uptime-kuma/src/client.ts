import {
  cached,
  type Cached,
  type ConnectContext,
  type Http,
  isLabError,
  LabError,
  messageOf,
  withDeadline,
} from "@homelab/mcp-core";
import type * as z from "zod";
import { type Metrics, parseMetrics } from "./monitors.js";
import type { settings } from "./settings.js";
import { withStatusPage } from "./status-page.js";

/** A key may make 60 calls a minute, and Prometheus often shares it. This makes at most 12. */
const FRESH_FOR = 5000;
/** A page holds a hundred checks of each monitor. A slow one must not cost an overview the monitors that are down. */
const STATUS_PAGE_LIMIT = 3000;

export interface Reading extends Metrics {
  gaps: string[];
}

export class KumaClient {
  readonly certificateDays: number;
  readonly statusPage?: string;
  private readonly http: Http;
  private readonly outcome: Cached<Reading | Error>;

  constructor({ token, statusPage, certificateDays, ...rest }: z.output<typeof settings>, context: ConnectContext) {
    this.certificateDays = certificateDays;
    this.statusPage = statusPage;
    // A key goes in the place of the password.
    const url = rest.url.replace(/\/(?:metrics|dashboard)\/?$/, "");
    this.http = context.http({ ...rest, url, password: token ?? rest.password });
    // Refused calls count towards the limit too, so a failure is kept as long as an answer.
    this.outcome = cached(context.closing, FRESH_FOR, () => this.load().catch(withLoginHint));
  }

  async read(): Promise<Reading> {
    const outcome = await this.outcome();
    if (outcome instanceof Error) throw outcome;
    return outcome;
  }

  private async load(): Promise<Reading> {
    const metrics = await parseMetrics((await this.http.text("/metrics")).body);
    if (!metrics)
      throw new LabError("upstream", `${this.http.url}/metrics is not Uptime Kuma's`, { fix: "Check the URL." });
    if (!this.statusPage) return { ...metrics, gaps: [] };
    try {
      const { http, statusPage } = this;
      const monitors = await withDeadline("It", STATUS_PAGE_LIMIT, () =>
        withStatusPage(http, statusPage, metrics.monitors),
      );
      return { ...metrics, monitors, gaps: [] };
    } catch (error) {
      return { ...metrics, gaps: [`status page ${this.statusPage} (${messageOf(error)})`] };
    }
  }
}

function withLoginHint(error: Error): Error {
  if (!isLabError(error, "denied")) return error;
  const fix = "Check the API key; once one exists, passwords are refused. More than 60 calls a minute are refused too.";
  return new LabError("denied", error.message, { fix });
}
