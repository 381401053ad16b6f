import { hostname } from "node:os";
import { ago, clip } from "@homelab/mcp-core";
import * as z from "zod";

export const lockSchema = z.object({
  time: z.string().transform(Date.parse),
  exclusive: z.boolean().default(false),
  hostname: z.string().default("an unnamed host"),
  pid: z.number().default(0),
});

export type Lock = z.output<typeof lockSchema> & { id: string };

/** A running restic renews its lock every five minutes. */
const STALE_AFTER = 30 * 60_000;

/** As `restic unlock` judges it: not renewed for 30 minutes, or left by a process of this machine that has ended. */
export function isStale(lock: Lock): boolean {
  return Date.now() - lock.time > STALE_AFTER || (lock.hostname === hostname() && !isRunning(lock.pid));
}

export function describeLock(lock: Lock): string {
  const kind = `${isStale(lock) ? "stale" : "live"} ${lock.exclusive ? "exclusive" : "shared"} lock`;
  return `${kind} of PID ${lock.pid} on ${clip(lock.hostname, 64)}, renewed ${ago(lock.time)}`;
}

export function whatItBlocks(lock: Lock): string {
  return lock.exclusive ? "backups" : "forget and prune";
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
