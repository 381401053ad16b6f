import type { Answer, LogQuery } from "@homelab/mcp-core";
import type { LokiClient } from "../client.js";
import { nanoseconds, type Period, WEEK, windowOf } from "../window.js";
import { answerLogs } from "./answer.js";
import { maskOwnSecrets, type MaskSecretsOf } from "./own-secrets.js";
import { findStreams } from "./streams.js";

/** Logs by name. With no `since` it reads an hour, and a week if that hour has nothing to show. */
export async function searchLogs(
  client: LokiClient,
  name: string,
  query: LogQuery & Period,
  maskSecretsOf?: MaskSecretsOf,
): Promise<Answer> {
  const window = windowOf(query);
  const week = { start: window.end - nanoseconds(WEEK), end: window.end };
  // What has been quiet lately is still known by name.
  const known = window.start < week.start ? window : week;
  const { selectors, description } = await findStreams(client, name, known);
  await maskOwnSecrets(client, selectors, known, maskSecretsOf);
  const request = { subject: description, queries: selectors, search: query.search, lines: query.lines };
  const answer = await answerLogs(client, { ...request, window });
  return answer.isEmpty && !query.since ? answerLogs(client, { ...request, window: week }) : answer;
}
