import type { ConnectContext, Http, HttpOptions } from "@homelab/mcp-core";
import * as z from "zod";
import type { AppSettings } from "../settings.js";
import { withoutLinks } from "./text.js";

/** One program of the stack. */
export abstract class App {
  readonly http: Http;
  readonly runsIn?: string;

  /** `label` is what answers call it: "sonarr", "radarr-4k". */
  constructor(
    readonly label: string,
    options: AppSettings & HttpOptions,
    context: ConnectContext,
  ) {
    this.http = context.http({ ...options, name: label, reasonIn });
    this.runsIn = options.runsIn;
  }
}

/** Sends the API key in the app's own header, and not as a bearer token. */
export function withKeyHeader({ token, headers, ...rest }: AppSettings, name: string, value = token): AppSettings {
  return { ...rest, headers: { ...(value && { [name]: value }), ...headers } };
}

const errorBody = z.union([
  z.array(z.object({ errorMessage: z.string() })).transform((all) => all.map((one) => one.errorMessage).join("; ")),
  z.object({ message: z.string() }).transform(({ message }) => message),
]);

/** The *arrs send a list when validation fails, and their other errors can repeat an indexer's URL. */
function reasonIn(body: string): string | undefined {
  try {
    return withoutLinks(errorBody.parse(JSON.parse(body)));
  } catch {
    return body.trimStart().startsWith("<") ? undefined : withoutLinks(body);
  }
}
