import { ago, duration, durationArgument, groupBy, list } from "@homelab/mcp-core";
import { askEach, notChecked, requireAnswer } from "../apps/ask.js";
import { titleOf } from "../titles.js";
import { readTool } from "./define.js";

const WEEK = 7 * 86_400_000;

export const upcoming = readTool({
  name: "media_upcoming",
  description: "The monitored episodes and movies that come out soon.",
  keywords: "sonarr radarr calendar next episode airs release date schedule this week shows",
  input: { within: durationArgument().optional().describe("default 7d") },
  async run({ within = WEEK }, { client }) {
    const start = new Date();
    const end = new Date(start.getTime() + within);
    const asked = await askEach(client.arrs, async (arr) => {
      // A whole season often comes out at once.
      const together = groupBy(await arr.calendar(start, end), (one) =>
        one.series ? `${one.series.id} ${one.time}` : one,
      );
      return [...together.values()].flatMap((group) =>
        group[0] ? { ...group[0], title: titleOf(group), app: arr.label } : [],
      );
    });
    const failures = requireAnswer("Sonarr or Radarr", asked);
    const releases = asked.answers.flat().sort((a, b) => a.time - b.time);
    const answer = list(`releases in the next ${duration(within)}`, releases, ({ title, how, time, hasFile, app }) => ({
      title,
      when: `${how} ${ago(time)}${hasFile ? ", already downloaded" : ""}`,
      app,
    }));
    return { ...answer, sections: [notChecked(failures), ...(answer.sections ?? [])] };
  },
});
