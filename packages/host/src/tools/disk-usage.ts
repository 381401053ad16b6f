import { posix } from "node:path";
import { type Answer, bytes, count, LabError, list, percent, quote, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { fromEach, type HostAnswer, hostArgument, type Hosts } from "../client.js";
import type { Machine } from "../machine.js";
import { plain, reasonOf, sh, TIMED_OUT } from "../shell/script.js";
import { type Filesystem, filesystemFault, filesystems, usedShare } from "../system/filesystems.js";

const { readTool } = toolsFor<Hosts>();

const MEASURING_SECONDS = 40;
const ENTRIES_SHOWN = 12;
const NO_FOLDER = 3;

export const diskUsage = readTool({
  name: "host_disk_usage",
  description: "Space and inodes of each filesystem; with a path, the largest things in that folder.",
  keywords: "df du full free storage mount directory size biggest",
  input: {
    host: hostArgument,
    path: z
      .string()
      .regex(/^\/[^\0]*$/, "must be an absolute path")
      .optional()
      .describe("Absolute path of a folder"),
  },
  timeout: MEASURING_SECONDS + 15,
  run: ({ host, path }, { client }) =>
    fromEach(client.choose(host), (machine) =>
      path ? largestIn(machine, posix.resolve(path)) : listFilesystems(client, machine),
    ),
});

async function listFilesystems(client: Hosts, machine: Machine): Promise<HostAnswer> {
  const seen = await machine.ask({ filesystems });
  const shown = seen.filesystems
    .filter((filesystem) => filesystem.type !== "tmpfs" || usedShare(filesystem) > 0.5)
    .sort((a, b) => usedShare(b) - usedShare(a));
  const isProblem = (filesystem: Filesystem): boolean => filesystemFault(filesystem) !== undefined;
  const full = shown.find((filesystem) => filesystem.usage && isProblem(filesystem));
  const answer = list(
    `filesystems on ${machine.name}`,
    shown,
    (filesystem) => {
      const { mount, type, usage, failure, isReadOnly } = filesystem;
      return {
        mount,
        type,
        used: usage && `${bytes(usage.used)} (${percent(usedShare(filesystem))})`,
        free: usage && bytes(usage.free),
        inodes: usage?.inodeShare === undefined ? undefined : percent(usage.inodeShare),
        note: failure ?? (isReadOnly ? "read-only" : undefined),
      };
    },
    { isProblem, group: { by: "type", of: ({ type }) => type } },
  );
  return {
    ...answer,
    isTroubled: shown.some(isProblem),
    next: full && [client.call("host_disk_usage", machine, { path: full.mount })],
  };
}

async function largestIn(machine: Machine, path: string): Promise<Answer> {
  // After cd, du prints short names and follows a link that the path may be.
  const { du, filesystems: mounts } = await machine.ask({
    du: plain(sh`[ -d ${path} ] || exit ${NO_FOLDER}
cd ${path} && timeout ${MEASURING_SECONDS} du -xak -d 1 .`),
    filesystems,
  });
  if (du.exitCode === NO_FOLDER) throw new LabError("not-found", `No folder ${quote(path)} on ${machine.name}`);
  const sizes = du.lines.flatMap((line) => {
    const [, kibibytes, name] = /^(\d+)\t\.\/?(.*)/.exec(line) ?? [];
    return name === undefined ? [] : { name, size: Number(kibibytes) * 1024 };
  });
  const isCut = TIMED_OUT.includes(du.exitCode ?? 0);
  if (sizes.length === 0 && !isCut)
    throw new LabError("upstream", `Cannot measure ${path} on ${machine.name}: ${reasonOf("du", du)}`);

  const entries = sizes.filter(({ name }) => name !== "").sort((a, b) => b.size - a.size);
  const total = sizes.find(({ name }) => name === "")?.size ?? entries.reduce((sum, { size }) => sum + size, 0);
  const unread = du.stderr.split("\n").filter((line) => line.includes("Permission denied")).length;
  const inside = mounts.filter(({ mount }) => mount !== path && mount.startsWith(posix.join(path, "/")));
  const toRow = ({ name, size }: (typeof entries)[number]): { name: string; size: string } => ({
    name,
    size: bytes(size),
  });
  const apart = inside
    .filter(({ type }) => type !== "tmpfs")
    .sort((a, b) => (b.usage?.used ?? 0) - (a.usage?.used ?? 0))
    .slice(0, ENTRIES_SHOWN);
  const notes = [
    isCut && `Stopped after ${MEASURING_SECONDS}s, so the largest may be missing; try a folder inside it.`,
    unread > 0 && `This user may not read ${count(unread, "folder")} in it.`,
  ].filter((note) => typeof note === "string");
  const rest = entries.slice(ENTRIES_SHOWN);
  return {
    summary: `${path} on ${machine.name} holds ${notes.length > 0 ? "at least " : ""}${bytes(total)}.`,
    sections: [
      { lines: notes },
      { rows: entries.slice(0, ENTRIES_SHOWN).map(toRow) },
      {
        title: "Mounted inside, and not counted",
        rows: apart.map(({ mount, usage, failure }) => ({ mount, used: usage ? bytes(usage.used) : failure })),
      },
    ],
    more: rest[0] && {
      what: count(rest.length, "smaller entry", "smaller entries"),
      sections: () => [{ rows: rest.map(toRow) }],
    },
  };
}
