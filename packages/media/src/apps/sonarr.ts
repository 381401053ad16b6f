import { type Command, episodeCalendar } from "./arr-schemas.js";
import { type Addition, Arr, type Release } from "./arr.js";

export class Sonarr extends Arr {
  readonly kind = "series";
  readonly catalogue = "tvdb";
  protected readonly withSubjects = { includeSeries: true, includeEpisode: true };
  protected readonly withUnmatched = { includeUnknownSeriesItems: true };

  async calendar(start: Date, end: Date): Promise<Release[]> {
    const query = { start: start.toISOString(), end: end.toISOString(), includeSeries: true };
    const episodes = await this.get("/calendar", episodeCalendar, query);
    return episodes.map(({ series, airDateUtc, hasFile, ...episode }) => ({
      series,
      episode,
      time: Date.parse(airDateUtc ?? ""),
      how: "airs",
      hasFile: Boolean(hasFile),
    }));
  }

  startSearch(seriesId: number): Promise<Command> {
    return this.start({ name: "SeriesSearch", seriesId });
  }

  protected optionsFor({ title, monitor, startsSearch }: Addition): object {
    return {
      tvdbId: title.tvdbId,
      seasonFolder: true,
      addOptions: { monitor, searchForMissingEpisodes: startsSearch },
    };
  }
}
