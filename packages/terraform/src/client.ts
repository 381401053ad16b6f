import { join } from "node:path";
import { type Answer, type ConnectContext, explain, findOne, LabError } from "@homelab/mcp-core";
import * as z from "zod";
import { Folder } from "./folder.js";
import type { PlanData } from "./model/plan.js";
import { PlanFiles } from "./plan-files.js";
import type { Settings } from "./settings.js";

export const folderArgument = z.string().optional().describe("Default all");

export class Terraform {
  readonly folders: Folder[];
  readonly planFiles: PlanFiles;

  constructor(settings: Settings, context: ConnectContext) {
    this.folders = settings.folders.map((path) => new Folder(path, settings, context));
    this.planFiles = new PlanFiles(join(context.stateDir, "plans"));
  }

  /** The named folder, or all of them. Only listed folders can be reached. */
  choose(name?: string): Folder[] {
    if (name === undefined) return this.folders;
    return [findOne(name, this.folders, { what: "listed folder", names: (folder) => [folder.name, folder.path] })];
  }

  chooseOne(name?: string): Folder {
    const [folder, another] = this.choose(name);
    if (folder && !another) return folder;
    const names = this.folders.map((each) => each.name).join(", ");
    throw new LabError("ambiguous", "Say which folder", { fix: `One of: ${names}.` });
  }

  /** A plan that is only looked at. */
  async throwawayPlan(folder: Folder, options?: { refreshOnly: boolean }): Promise<PlanData> {
    const file = await this.planFiles.create();
    try {
      await folder.savePlan(file, options);
      return await folder.readPlan(file);
    } finally {
      await this.planFiles.remove(file);
    }
  }
}

/** The folders' results and the reasons of those that failed. It throws if all did. */
export async function gather<T>(
  folders: Folder[],
  work: (folder: Folder) => Promise<T>,
): Promise<{ results: T[]; gaps: string[] }> {
  const settled = await Promise.allSettled(folders.map(work));
  const results = settled.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
  const errors = settled.flatMap((each) => (each.status === "rejected" ? [each.reason] : []));
  if (results.length === 0)
    throw errors.length === 1 ? errors[0] : new LabError("upstream", errors.map(explain).join(" "));
  return { results, gaps: errors.map(explain) };
}

/** One answer from several folders. */
export async function fromEach(folders: Folder[], work: (folder: Folder) => Promise<Answer>): Promise<Answer> {
  const { results, gaps } = await gather(folders, work);
  if (folders.length === 1) return results[0] as Answer;
  const details = results.flatMap(({ summary, more }) => (more ? [{ summary, more }] : []));
  return {
    summary: `${results.length} of ${folders.length} folders answered.`,
    sections: [
      { title: "Not checked", lines: gaps },
      ...results.flatMap(({ summary, sections = [] }) => [{ lines: [summary] }, ...sections]),
    ],
    next: results.flatMap(({ next = [] }) => next),
    more: details[0] && {
      what: "the rest",
      sections: () => details.flatMap(({ summary, more }) => [{ lines: [summary] }, ...more.sections()]),
    },
  };
}
