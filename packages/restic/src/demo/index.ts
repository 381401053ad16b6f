import { createHash } from "node:crypto";
import { basename } from "node:path/posix";
import type { Demo, ProgramResult } from "@homelab/mcp-core";
import { minutesAgo } from "@homelab/mcp-core/demo";
import type * as z from "zod";
import type { settings } from "../settings.js";

export interface DemoRepository {
  snapshots: { id: string; time: string; hostname: string; paths: string[]; summary?: object }[];
  locks: Map<string, { time: string; exclusive: boolean; hostname: string; pid: number }>;
}

const DAY = 24 * 60;
const GIB = 1024 ** 3;
const PASSWORD = "canary-restic-repo-5d19";
/** The cluster's nightly job last succeeded three days before its latest run, which began on the hour. */
const LAST_SUCCESS = 3 * DAY + 5 * 60 + (minutesAgo(0) % 3_600_000) / 60_000;

const FILES = [
  { path: "/data/nextcloud/documents/taxes.pdf", size: 482_000, changesDaily: false },
  { path: "/data/home-assistant/configuration.yaml", size: 6200, changesDaily: false },
  { path: "/data/gitea/gitea.db", size: 48_000_000, changesDaily: true },
];

export const idOf = (seed: string): string => createHash("sha256").update(seed).digest("hex");
export const timeAgo = (minutes: number): string => new Date(minutesAgo(minutes)).toISOString();

/** Two weeks of nightly snapshots, and the lock of a prune that was killed after the last one. */
export function demoRepository(): DemoRepository {
  const snapshots = Array.from({ length: 14 }, (_, night) => ({
    id: night === 0 ? `4c1e9a07${idOf("last").slice(8)}` : idOf(`night ${night}`),
    time: timeAgo(LAST_SUCCESS + night * DAY),
    hostname: "k3s",
    paths: ["/data"],
    summary: { total_bytes_processed: (212 - night) * GIB, data_added: (1.2 + (night % 3) / 10) * GIB },
  }));
  const lock = { time: timeAgo(LAST_SUCCESS - 30), exclusive: true, hostname: "nas", pid: 48_211 };
  return { snapshots: snapshots.toReversed(), locks: new Map([[idOf("lock"), lock]]) };
}

export function startDemo(repository = demoRepository()): Required<Demo<z.input<typeof settings>>> {
  return {
    settings: { repository: "sftp:backup@nas:/mnt/tank/restic", password: PASSWORD },
    async run(_, args, { env } = {}): Promise<ProgramResult> {
      if (env?.RESTIC_PASSWORD !== PASSWORD)
        return { exitCode: 12, stdout: "", stderr: "Fatal: wrong password or no key found", isCut: false };
      return { exitCode: 0, stdout: printed(repository, args), stderr: "", isCut: false };
    },
  };
}

function printed({ snapshots, locks }: DemoRepository, args: string[]): string {
  const last = args.at(-1) ?? "";
  switch (args.find((arg) => !arg.startsWith("-"))) {
    case "snapshots":
      return JSON.stringify(snapshots);
    case "list":
      return [...locks.keys()].join("\n");
    case "cat":
      return JSON.stringify(locks.get(last));
    case "stats":
      return JSON.stringify({ total_size: FILES.reduce((sum, { size }) => sum + size, 0) });
    case "find": {
      const named = snapshots.filter(({ id }) => args.includes(`--snapshot=${id}`));
      const found = (named.length > 0 ? named : snapshots).map(({ id, time }) => ({
        snapshot: id,
        matches: filesMatching(last, time),
      }));
      return JSON.stringify(found.filter(({ matches }) => matches.length > 0));
    }
    case "check":
      return "no errors were found";
    case "unlock":
      for (const [id, { time }] of locks) if (Date.parse(time) < minutesAgo(30)) locks.delete(id);
      return "successfully removed locks";
    default:
      throw new Error(`The demo has no answer for restic ${args.join(" ")}`);
  }
}

function filesMatching(glob: string, snapshotTime: string): object[] {
  const parts = glob.split(/\*+/).map((part) => part.replace(/\W/g, "\\$&"));
  const pattern = new RegExp(`^${parts.join(".*")}$`, "i");
  return FILES.filter(({ path }) => pattern.test(path) || pattern.test(basename(path))).map(
    ({ path, size, changesDaily }) => ({
      path,
      size,
      type: "file",
      mtime: changesDaily ? snapshotTime : timeAgo(40 * DAY),
    }),
  );
}
