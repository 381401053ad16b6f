import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { clip, count, type ProblemReport, some, type ToolContext } from "@homelab/mcp-core";
import type { Notifier } from "../client.js";
import type { Message } from "../formats.js";
import { type News, track, type Tracked } from "./track.js";

const FORMAT = 1;
const LINES_SHOWN = 8;

/** At most one message for each check. What was told is kept on disk, so a restart repeats none of it. */
export async function reportProblems(report: ProblemReport, { client }: ToolContext<Notifier>): Promise<void> {
  const file = join(client.stateDir, "problems.json");
  const news = track(await readTracked(file), report);
  // If the folder cannot be written, this throws before a message that would be repeated at every check.
  await mkdir(client.stateDir, { recursive: true, mode: 0o700 });
  await writeFile(`${file}.draft`, JSON.stringify({ v: FORMAT, tracked: news.tracked }), { mode: 0o600 });
  if (news.appeared.length + news.cleared.length > 0) await client.tell(messageOf(news));
  await rename(`${file}.draft`, file);
}

async function readTracked(file: string): Promise<Tracked[]> {
  try {
    const { v, tracked } = JSON.parse(await readFile(file, "utf8")) as { v: number; tracked: Tracked[] };
    return v === FORMAT ? tracked : [];
  } catch {
    // The first start. At worst, the present problems are told once more.
    return [];
  }
}

function messageOf({ appeared, cleared }: News): Message {
  const title = [
    appeared.length > 0 && count(appeared.length, "new problem"),
    cleared.length > 0 && `${count(cleared.length, "problem")} cleared`,
  ];
  const subjectsOf = (problems: Tracked[]): string => some(problems.map(({ subject }) => clip(subject, 50)));
  const lines = [
    ...appeared.slice(0, LINES_SHOWN).map(({ subject, problem }) => clip(`- ${subject}: ${problem}`, 160)),
    appeared.length > LINES_SHOWN && `Also: ${subjectsOf(appeared.slice(LINES_SHOWN))}`,
    cleared.length > 0 && `Cleared: ${subjectsOf(cleared)}`,
  ];
  return {
    event: "problems",
    title: title.filter(Boolean).join(", "),
    text: lines.filter(Boolean).join("\n"),
    isUrgent: appeared.some(({ severity }) => severity === "critical"),
  };
}
