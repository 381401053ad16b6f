import { count, duration, type Outcome, some, waitUntil } from "@homelab/mcp-core";
import type { HomeClient } from "../client.js";
import { describeState, type Home, type HomeEntity } from "../entities.js";
import { type Call, hasFollowed, isMomentary } from "./effects.js";

/** Radio locks are the slowest to report. */
const LONGEST_WAIT = 10_000;
const WAIT_FOR_ANY_CHANGE = 2000;

/** Home Assistant answers 200 whatever becomes of a call, so only the states tell. */
export async function readBack(client: HomeClient, watched: HomeEntity[], call: Call): Promise<Omit<Outcome, "undo">> {
  const nowOf = (before: HomeEntity, home: Home): HomeEntity =>
    home.byId.get(before.id) ?? { ...before, state: "unavailable" };
  const those = (verdict: boolean | undefined, home: Home): HomeEntity[] =>
    watched.filter((before) => hasFollowed(before, nowOf(before, home), call) === verdict);
  const start = Date.now();
  const isSettled = (home: Home): boolean =>
    those(false, home).length === 0 &&
    (those(undefined, home).length === 0 || Date.now() - start > WAIT_FOR_ANY_CHANGE);
  const { value: home, milliseconds } = await waitUntil(() => client.home(), isSettled, LONGEST_WAIT);

  const lines = watched
    .filter((entity) => !isMomentary(entity))
    .map((before) => {
      const [was, now] = [describeState(before), describeState(nowOf(before, home))];
      const note = before.attributes.assumed_state ? " (assumed: the device does not report)" : "";
      return `${before.id}: ${was === now ? `still ${now}` : `${was} → ${now}`}${note}`;
    });
  const sections = [{ lines }];
  const stuck = those(false, home).map(({ id }) => id);
  if (stuck.length > 0) {
    return {
      summary: `Sent ${call.verb}, but after ${duration(milliseconds)} ${some(stuck)} had not followed.`,
      sections,
      failed: true,
    };
  }
  const silent = those(undefined, home).length;
  const summary =
    silent > 0
      ? `Sent ${call.verb}; no change shows in ${count(silent, "entity", "entities")}.`
      : `Done: ${call.verb}.`;
  return { summary, sections };
}
