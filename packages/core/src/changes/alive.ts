import { hostname } from "node:os";
import { codeOf } from "../upstream/failures.js";
import type { PlanStore } from "./store.js";

export interface UnderWay {
  finished: Promise<unknown>;
  progress?: string;
  listeners: Set<(message: string) => void>;
}

const SILENCE_MEANS_DEAD = 30_000;

/** What this process knows of the changes that it is applying, by plan id. */
export const underWay = new Map<string, UnderWay>();

/** Whether this or another server is still applying the plan. */
export function isAlive(plans: PlanStore, id: string): boolean {
  if (underWay.has(id)) return true;
  const claim = plans.read(id, "claim");
  if (!claim || plans.read(id, "result") || Date.now() - plans.lastBeat(id) > SILENCE_MEANS_DEAD) return false;
  if (claim.host !== hostname()) return true;
  try {
    // A restarted container gives the new server the old one's process id.
    return claim.pid !== process.pid && process.kill(claim.pid, 0);
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}
