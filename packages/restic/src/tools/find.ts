import { ago, bytes, callOf, clip, count, groupBy, quote, type Row, toolsFor } from "@homelab/mcp-core";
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
    snapshot: z.string().optional().describe(`An id, latest or all; default each backup's newest ${RECENT_PER_BACKUP}`),
  },
  timeout: 120,
  async run({ name, snapshot }, { client }) {
    const all = await client.snapshots();
    const searched = chooseSnapshots(client, all, snapshot);
    const isPart = searched.length < all.length;
    const only = isPart ? searched.map(({ id }) => `--snapshot=${id}`) : [];
    const found = await client.readJson(["find", "--ignore-case", ...only, "--", name], foundSchema);
    const hits = searched.toReversed().flatMap((each) => {
      const files = found.find((result) => result.snapshot === each.id)?.matches ?? [];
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
    return {
      summary: `${quote(name)}: ${count(paths.size, "path")} in ${count(versions.size, "version")}; searched ${scope}.`,
      sections: [{ rows: [...versions.values()].map(toRow) }],
    };
  },
});

/** Oldest first. */
function chooseSnapshots(client: Repository, all: Snapshot[], name?: string): Snapshot[] {
  if (name === "all") return all;
  if (name) return [findSnapshot(name, all)];
  const recent = new Set(
    seriesOf(all, client.settings).flatMap(({ snapshots }) => snapshots.slice(-RECENT_PER_BACKUP)),
  );
  return all.filter((snapshot) => recent.has(snapshot)).slice(-MOST_RECENT);
}

function toRow(copies: Hit[]): Row {
  const { path, type, size, mtime, snapshot } = copies[0] as Hit;
  return {
    path: clip(path, 500),
    size: type === "file" ? bytes(size) : type,
    modified: ago(mtime),
    "newest snapshot": `${shortId(snapshot)} ${ago(snapshot.time)}`,
    snapshots: copies.length,
  };
}
