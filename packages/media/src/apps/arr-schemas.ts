// Only the fields that we read. Download URLs and indexer settings, which hold keys, are dropped here.
import * as z from "zod";

const text = z.string().nullish();
const amount = z.number().nullish();

export const systemStatus = z.object({ version: z.string() });

export const healthChecks = z.array(z.object({ source: z.string(), type: z.string(), message: z.string() }));
export type HealthCheck = z.output<typeof healthChecks>[number];

/** A series or a movie. One that is not in the library has no `id`. */
export const title = z.object({
  id: amount,
  title: z.string(),
  year: amount,
  tvdbId: amount,
  tmdbId: amount,
  status: text,
  network: text,
  studio: text,
  monitored: z.boolean().nullish(),
  hasFile: z.boolean().nullish(),
  isAvailable: z.boolean().nullish(),
  qualityProfileId: amount,
  statistics: z.object({ seasonCount: amount, episodeCount: amount, episodeFileCount: amount }).nullish(),
});
export type Title = z.output<typeof title>;

const episode = z.object({ seasonNumber: z.number(), episodeNumber: z.number() });

const subject = z.object({ series: title.nullish(), episode: episode.nullish(), movie: title.nullish() });
/** What a queue item or an event is for. */
export type Subject = z.output<typeof subject>;

const queueRecord = subject.extend({
  id: z.number(),
  title: text,
  status: z.string(),
  trackedDownloadStatus: text,
  trackedDownloadState: text,
  statusMessages: z.array(z.object({ title: text, messages: z.array(z.string()).nullish() })).nullish(),
  errorMessage: text,
  downloadId: text,
  downloadClient: text,
  outputPath: text,
  size: amount,
  sizeleft: amount,
  added: text,
  estimatedCompletionTime: text,
});
export type QueueRecord = z.output<typeof queueRecord>;

const historyRecord = subject.extend({
  eventType: z.string(),
  date: z.string(),
  sourceTitle: text,
  downloadId: text,
  quality: z.object({ quality: z.object({ name: text }) }).nullish(),
  data: z.object({ message: text }).nullish(),
});
export type HistoryRecord = z.output<typeof historyRecord>;

export const queuePage = z.object({ totalRecords: z.number(), records: z.array(queueRecord) });
export const historyRecords = z.array(historyRecord);

export const episodeCalendar = z.array(
  episode.extend({ series: title, airDateUtc: text, hasFile: z.boolean().nullish() }),
);
export const movieCalendar = z.array(title.extend({ inCinemas: text, digitalRelease: text, physicalRelease: text }));

export const rootFolders = z.array(z.object({ path: z.string(), freeSpace: amount }));
export type RootFolder = z.output<typeof rootFolders>[number];

export const profiles = z.array(z.object({ id: z.number(), name: z.string() }));
export type Profile = z.output<typeof profiles>[number];

export const command = z.object({ id: z.number(), status: z.string(), message: text });
export type Command = z.output<typeof command>;

export const indexers = z.array(z.object({ id: z.number(), name: z.string(), enable: z.boolean() }));
export const indexerStatuses = z.array(z.object({ indexerId: z.number(), disabledTill: text, initialFailure: text }));
