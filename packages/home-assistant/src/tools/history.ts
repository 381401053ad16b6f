import {
  ago,
  describeSeries,
  duration,
  groupBy,
  LabError,
  number,
  type Point,
  quote,
  type Section,
  some,
  timeArgument,
} from "@homelab/mcp-core";
import * as z from "zod";
import type { PastState } from "../client.js";
import { type HomeEntity, wordFor } from "../entities.js";
import { search } from "../search.js";
import { readTool, withGap } from "./define.js";

const MOST_ENTITIES = 8;
const CHANGES_SHOWN = 10;
const SAMPLES = 500;

export const history = readTool({
  name: "home_assistant_history",
  description: "How entities changed: statistics for numbers, and the latest changes for the rest.",
  keywords: "smart home when was door last opened temperature overnight how long sensor past trend",
  input: {
    name: z.string().describe("Entity id, or words of a name, area or kind"),
    since: timeArgument().optional().describe("Default 24h"),
  },
  async run({ name, since = new Date(Date.now() - 86_400_000) }, { client }) {
    const until = new Date();
    const home = await client.home();
    const found = search(name, home);
    if (found.length === 0) return withGap({ summary: `No entities matching ${quote(name)}.` }, home);
    if (found.length > MOST_ENTITIES) {
      const ids = some(
        found.map(({ id }) => id),
        12,
      );
      throw new LabError("ambiguous", `${quote(name)} matches ${found.length}: ${ids}`, {
        fix: `Name at most ${MOST_ENTITIES}.`,
      });
    }
    const past = await client.history(found, since, until);
    const sections = found.map((entity) =>
      sectionFor(entity, past.get(entity.id) ?? [], since.getTime(), until.getTime()),
    );
    return { summary: `History since ${ago(since)}.`, sections };
  },
});

interface Spell extends PastState {
  end: number;
}

function sectionFor(entity: HomeEntity, past: PastState[], since: number, until: number): Section {
  const changes = past.filter(({ state }, index) => state !== past[index - 1]?.state);
  const spells = changes.map(({ state, time }, index) => ({
    state,
    time: Math.max(time, since),
    end: changes[index + 1]?.time ?? until,
  }));
  const [first] = spells;
  if (!first) return { lines: [`${entity.id}: nothing recorded. The recorder may exclude it.`] };
  const title = first.time > since + 60_000 ? `${entity.id} (recorded only from ${ago(first.time)})` : entity.id;
  const numeric = spells.filter(({ state }) => state !== "" && Number.isFinite(Number(state)));
  const others = spells.filter(({ state }) => state === "" || !Number.isFinite(Number(state)));
  const totals = [...groupBy(others, ({ state }) => state)].map(
    ([state, same]) =>
      `${wordFor(entity, state)} ${duration(same.reduce((sum, { time, end }) => sum + end - time, 0))}`,
  );
  if (numeric.length > 0) {
    const format = (value: number): string => wordFor(entity, number(value));
    const { avg, trend } = describeSeries(resampled(numeric), format);
    const extremes = describeSeries(
      numeric.map(({ time, state }) => [time, Number(state)]),
      format,
    );
    return { title, rows: [{ ...extremes, avg, trend, gaps: totals.join(", ") }] };
  }
  const latest = spells.slice(1).slice(-CHANGES_SHOWN).reverse();
  const earlier = spells.length - 1 - latest.length;
  return {
    title,
    lines: [
      `in all: ${some(totals, 8)}`,
      ...latest.map(({ state, time, end }) => `${ago(time)}: ${wordFor(entity, state)} for ${duration(end - time)}`),
      ...(earlier > 0 ? [`and ${earlier} earlier`] : []),
    ],
  };
}

/** Rows come only when a value changes, so a plain mean would favour the busy hours. */
function resampled(spells: Spell[]): Point[] {
  const total = spells.reduce((sum, { time, end }) => sum + end - time, 0);
  const step = Math.max(1, total / SAMPLES);
  return spells.flatMap(({ state, time, end }) => {
    const samples = Math.max(0, Math.ceil(end / step) - Math.ceil(time / step));
    return Array.from({ length: samples }, (): Point => [time, Number(state)]);
  });
}
