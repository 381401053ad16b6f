import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { findOne, LabError, type LabView, messageOf, toolsFor } from "@homelab/mcp-core";
import type { Runbook, RunbookStep } from "./format/schema.js";
import { Journal } from "./run/journal.js";
import { SHIPPED } from "./shipped/index.js";

export const { readTool, changeTool } = toolsFor<Library>();

export interface RunbookFile {
  name: string;
  /** Its path, or what stands for it in messages. */
  origin: string;
  text: string;
  digest: string;
  /** Absent if there are mistakes. */
  runbook?: Runbook;
  mistakes: string[];
}

const EXTENSION = /\.ya?ml$/i;
/** With `runbooks_` before it, a tool's name has at most 40 characters. */
const NAME = /^[a-z0-9][a-z0-9-]{0,30}$/;
const OWN_TOOLS = "list show validate runs resume overview diagnose find call more confirm".split(" ");

/** The runbooks and their runs. Files are read on every use, so an edit needs no restart. */
export class Library {
  readonly journal: Journal;
  /** By origin. Reading a file costs little, and parsing it much. */
  private readonly parsed = new Map<string, RunbookFile>();

  constructor(
    readonly folder: string | undefined,
    stateDir: string,
  ) {
    this.journal = new Journal(stateDir);
  }

  /** With `tools`, the names of tools and arguments are checked too. */
  async files(tools?: Map<string, string[]>): Promise<RunbookFile[]> {
    const own = await Promise.all((await this.fileNames()).map((fileName) => this.read(fileName, tools)));
    for (const file of own) {
      const twin = own.find((other) => other !== file && other.name === file.name);
      if (twin) Object.assign(file, { runbook: undefined, mistakes: [`${file.origin}: ${twin.origin} has its name.`] });
    }
    // A file replaces the shipped runbook of its name even if it is broken, so that the wrong one never runs.
    const shipped = Object.entries(SHIPPED).filter(([name]) => !own.some((file) => file.name === name));
    const parsed = await Promise.all(shipped.map(([name, text]) => this.parse(name, `${name} (shipped)`, text)));
    return [...own, ...parsed];
  }

  async find(name: string): Promise<RunbookFile> {
    return findOne(name, await this.files(), {
      what: "runbook",
      names: (file) => [file.name, toolNameOf(file), file.runbook?.title],
    });
  }

  private async parse(name: string, origin: string, text: string): Promise<RunbookFile> {
    const known = this.parsed.get(origin);
    const file = known?.text === text ? known : await fileOf(name, origin, text);
    this.parsed.set(origin, file);
    // A copy, since a file is marked as broken while another has its name.
    return { ...file };
  }

  private async fileNames(): Promise<string[]> {
    if (!this.folder || !existsSync(this.folder)) return [];
    const names = await readdir(this.folder).catch((error: unknown) => {
      throw new LabError("settings", `Cannot read the runbooks' folder: ${messageOf(error)}`);
    });
    return names.filter((name) => EXTENSION.test(name) && !name.startsWith(".")).sort();
  }

  private async read(fileName: string, tools?: Map<string, string[]>): Promise<RunbookFile> {
    const origin = join(this.folder ?? "", fileName);
    const name = fileName
      .replace(EXTENSION, "")
      .toLowerCase()
      .replace(/[\s_]+/g, "-");
    const broken = (why: string): RunbookFile => ({
      name,
      origin,
      text: "",
      digest: "",
      mistakes: [`${origin}: ${why}.`],
    });
    if (!NAME.test(name)) return broken("its name must be at most 31 letters, digits and hyphens");
    if (OWN_TOOLS.includes(name)) return broken(`runbooks_${name} is taken, so rename the file`);
    try {
      const text = decode(await readFile(origin));
      return await (tools ? fileOf(name, origin, text, tools) : this.parse(name, origin, text));
    } catch (error) {
      return broken(`cannot be read: ${messageOf(error)}`);
    }
  }
}

/** YAML may be UTF-16, which is what Windows PowerShell writes. */
function decode(bytes: Buffer): string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  return new TextDecoder(encoding ?? "utf-8", { fatal: true }).decode(bytes);
}

export async function fileOf(
  name: string,
  origin: string,
  text: string,
  tools?: Map<string, string[]>,
): Promise<RunbookFile> {
  const { parseRunbook } = await import("./format/parse.js");
  const digest = createHash("sha256").update(text).digest("hex");
  return { name, origin, text, digest, ...parseRunbook(text, origin, tools) };
}

export function runbookIn({ runbook, mistakes }: RunbookFile): Runbook {
  if (!runbook) throw new LabError("settings", mistakes.slice(0, 5).join(" "));
  return runbook;
}

export function toolNameOf({ name }: Pick<RunbookFile, "name">): string {
  return `runbooks_${name.replaceAll("-", "_")}`;
}

export function isSystemOff({ call, check }: RunbookStep, lab?: LabView): boolean {
  const tool = call ?? check;
  return tool !== undefined && !lab?.prefixes.some((prefix) => tool.startsWith(`${prefix}_`));
}

/** The tools that it cannot do without, and whose systems are not on. */
export function missingTools({ steps, cleanup }: Runbook, lab?: LabView): string[] {
  const all = [...steps, ...cleanup];
  const isOptional = ({ ifConfigured, undoes }: RunbookStep): boolean =>
    Boolean(ifConfigured) || all.some((other) => other.id === undoes && other.ifConfigured);
  const missing = all.filter((step) => !isOptional(step) && isSystemOff(step, lab));
  return [...new Set(missing.flatMap(({ call, check }) => call ?? check ?? []))];
}
