import { ago, bytes, clip, findAll, list, quote, some, timeArgument, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { Repository } from "../client.js";
import { shortId, type Snapshot } from "../series.js";

const { readTool } = toolsFor<Repository>();

const NEWEST_SHOWN = 20;

export const listSnapshots = readTool({
  name: "restic_snapshots",
  description: "Snapshots, newest first.",
  keywords: "list backups history restore points",
  input: {
    name: z.string().optional().describe("Snapshot id, host, path or tag"),
    since: timeArgument().optional(),
  },
  async run({ name, since }, { client }) {
    const all = (await client.snapshots()).toReversed();
    const named = name ? findAll(name, all, { what: "snapshot, host, path or tag", names: namesOf(name) }) : all;
    const shown = named.filter(({ time }) => !since || time >= since.getTime());
    const scope = ["snapshots", name && `of ${quote(name)}`, since && `since ${ago(since)}`, `in ${client.name}`];
    const rows = shown.map((snapshot) => {
      const [size, added] = [client.knownSize(snapshot), snapshot.summary?.data_added];
      return {
        id: shortId(snapshot),
        taken: ago(snapshot.time),
        host: clip(snapshot.hostname),
        paths: clip(some(snapshot.paths, 3)),
        tags: clip(snapshot.tags?.join(",") ?? ""),
        size: size === undefined ? undefined : bytes(size),
        added: added === undefined ? undefined : bytes(added),
      };
    });
    const older = rows.slice(NEWEST_SHOWN);
    return {
      summary: list(scope.filter(Boolean).join(" "), rows, (row) => row).summary,
      sections: [{ rows: rows.slice(0, NEWEST_SHOWN) }],
      more: older.length > 0 ? { what: `the older ${older.length}`, sections: () => [{ rows: older }] } : undefined,
    };
  },
});

function namesOf(wanted: string): (snapshot: Snapshot) => string[] {
  return (snapshot) => [
    wanted === snapshot.id ? snapshot.id : shortId(snapshot),
    snapshot.hostname,
    ...snapshot.paths,
    ...(snapshot.tags ?? []),
  ];
}
