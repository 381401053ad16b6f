import { type Command, movieCalendar } from "./arr-schemas.js";
import { type Addition, Arr, type Release } from "./arr.js";

export class Radarr extends Arr {
  readonly kind = "movie";
  readonly catalogue = "tmdb";
  protected readonly withSubjects = { includeMovie: true };
  protected readonly withUnmatched = { includeUnknownMovieItems: true };

  async calendar(start: Date, end: Date): Promise<Release[]> {
    const movies = await this.get("/calendar", movieCalendar, { start: start.toISOString(), end: end.toISOString() });
    // A movie is listed with all its dates if any one of them is in the range.
    return movies.flatMap((movie) => {
      const dates = { "in cinemas": movie.inCinemas, digital: movie.digitalRelease, "on disc": movie.physicalRelease };
      return Object.entries(dates)
        .map(([how, date]) => ({ movie, how, time: Date.parse(date ?? ""), hasFile: Boolean(movie.hasFile) }))
        .filter(({ time }) => time >= start.getTime() && time <= end.getTime());
    });
  }

  startSearch(id: number): Promise<Command> {
    return this.start({ name: "MoviesSearch", movieIds: [id] });
  }

  protected optionsFor({ title, startsSearch }: Addition): object {
    return { tmdbId: title.tmdbId, minimumAvailability: "released", addOptions: { searchForMovie: startsSearch } };
  }
}
