import { ago, bytes, callOf, clip, count, groupBy, quote, type Row, some, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { findSnapshot, type Repository } from "../client.js";
import { seriesOf, shortId, type Snapshot } from "../series.js";

const { readTool } = toolsFor<Repository>();

const fileSchema = z.object({ path: z.string(), type: z.string(), size: z.number().default(0), mtime: z.string() });
const foundSchema = z.array(z.object({ snapshot: z.string(), matches: z.array(fileSchema) }));

type Hit = z.output<typeof fileSchema> & { snapshot: Snapshot };

/** restic walks every snapshot that it searches. */
const RECENT_PER_BACKUP = 10;
const MOST_RECENT = 200;

export const find = readTool({
  name: "restic_find",
  description: "Which snapshots hold a file, and its versions.",
  keywords: "search deleted lost restore recover is it backed up folder",
  input: {
    name: z.string().describe("File name, path or glob, in any case"),
    snapshot: z
      .string()
      .optional()
      .describe(`An id, latest or all; default up to ${RECENT_PER_BACKUP} of each backup's newest`),
  },
  timeout: 120,
  async run({ name, snapshot }, { client }) {
    const all = await client.snapshots();
    const searched = chooseSnapshots(client, all, snapshot);
    const isPart = searched.length < all.length;
    const only = isPart ? searched.map(({ id }) => `--snapshot=${id}`) : [];
    const found = await client.readJson(["find", "--ignore-case", ...only, "--", name], foundSchema);
    const matchesIn = new Map(found.map((result) => [result.snapshot, result.matches]));
    const hits = searched.toReversed().flatMap((each) => {
      const files = matchesIn.get(each.id) ?? [];
      return files.map((file) => ({ ...file, snapshot: each }));
    });
    const versions = groupBy(hits, ({ path, size, mtime, type }) =>
      type === "dir" ? path : [path, size, mtime].join(),
    );
    const scope = `${isPart ? `${searched.length} of ` : ""}${count(all.length, "snapshot")}`;
    if (hits.length === 0)
      return {
        summary: `No file matches ${quote(name)} in ${scope}. A name must match in full; * stands for any part.`,
        next: isPart ? [callOf("restic_find", { name, snapshot: "all" })] : [],
      };
    const paths = new Set(hits.map(({ path }) => path));
    const withHosts = hostsOf(hits).length > 1;
    return {
      summary: `${quote(name)}: ${count(paths.size, "path")} in ${count(versions.size, "version")}; searched ${scope}.`,
      sections: [{ rows: [...versions.values()].map((copies) => toRow(copies, withHosts)) }],
    };
  },
});

/** Oldest first. */
function chooseSnapshots(client: Repository, all: Snapshot[], name?: string): Snapshot[] {
  if (name === "all") return all;
  if (name) return [findSnapshot(name, all)];
  const series = seriesOf(all, client.settings).slice(0, MOST_RECENT);
  // Each backup gets its share, since the one that has stopped may be the one to restore from.
  const share = Math.min(RECENT_PER_BACKUP, Math.floor(MOST_RECENT / series.length));
  const recent = new Set(series.flatMap(({ snapshots }) => snapshots.slice(-share)));
  return all.filter((snapshot) => recent.has(snapshot));
}

function hostsOf(hits: Hit[]): string[] {
  return [...new Set(hits.map(({ snapshot }) => snapshot.hostname))];
}

function toRow(copies: Hit[], withHosts: boolean): Row {
  const { path, type, size, mtime, snapshot } = copies[0] as Hit;
  return {
    path: clip(path, 500),
    host: withHosts ? clip(some(hostsOf(copies), 2)) : undefined,
    size: type === "file" ? bytes(size) : type,
    modified: ago(mtime),
    "newest snapshot": `${shortId(snapshot)} ${ago(snapshot.time)}`,
    snapshots: copies.length,
  };
}
