import { Cron } from "croner";
import { HOUR, MINUTE } from "./observed.js";

export interface Schedule {
  cron: string;
  timeZone?: string;
}

const UNITS: Record<string, number> = { h: HOUR, m: MINUTE, s: 1000 };
/** Every zone is within these many hours of UTC. */
const OFFSETS = Array.from({ length: 27 }, (_, index) => (index - 12) * HOUR);
const MOST_REMEMBERED = 5000;
const remembered = new Map<string, number | undefined>();

/** The first run after a time, or undefined if the schedule cannot be read or never fires. */
function runAfter({ cron, timeZone }: Schedule, time: number): number | undefined {
  const [, zone = timeZone, pattern = ""] = /^(?:(?:CRON_)?TZ=(\S+) )?(.*)/.exec(cron.trim()) ?? [];
  if (pattern.startsWith("@every ")) {
    const parts = [...pattern.matchAll(/([\d.]+)([hms])/g)];
    return parts.reduce((next, [, amount, unit = ""]) => next + Number(amount) * (UNITS[unit] ?? 0), time);
  }
  try {
    const options = zone ? { timezone: zone } : { utcOffset: 0 };
    const job = new Cron(pattern.replaceAll("?", "*"), { ...options, sloppyRanges: true });
    return job.nextRun(new Date(time))?.getTime();
  } catch {
    return undefined;
  }
}

/**
 * When the run after `last` is due at the latest. A schedule that names no zone follows its controller's
 * clock, whose zone the API does not tell, so every zone is allowed for.
 */
export function dueAfter(schedule: Schedule, last: number): number | undefined {
  const key = `${schedule.cron} ${schedule.timeZone} ${last}`;
  if (remembered.has(key)) return remembered.get(key);
  const isEveryHour = /^\S+(?: \*){4}$|^@(?:hourly|every)/.test(schedule.cron);
  const offsets = schedule.timeZone || schedule.cron.includes("TZ=") || isEveryHour ? [0] : OFFSETS;
  const due = Math.max(...offsets.map((offset) => (runAfter(schedule, last + offset) ?? NaN) - offset)) || undefined;
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(key, due);
  return due;
}

/** Whether its days are in none of its months, as with 31 February. A day of the week would fire besides them. */
export function neverFires(cron: string): boolean {
  const [, days = "", months = ""] =
    /(?:^|\s)(?:\S+\s+){2}(3[01](?:[,-]3[01])?)\s+(\S+)\s+[*?]$/.exec(cron.trim()) ?? [];
  const canFire = (day: string): boolean => runAfter({ cron: `0 0 ${day} ${months} *` }, 0) !== undefined;
  return days !== "" && canFire("1") && !canFire(days);
}

/** The longest wait among the next runs, so that a weekday job is not late on Sunday. */
export function intervalOf(schedule: Schedule, now: number): number | undefined {
  let [longest, run] = [0, runAfter(schedule, now)];
  for (let step = 0; run && step < 24; step++) {
    const next = runAfter(schedule, run);
    longest = Math.max(longest, (next ?? run) - run);
    run = next;
  }
  return longest || undefined;
}
