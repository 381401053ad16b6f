import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "rolldown";

const PACKAGE_DIR = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)/i;
const RULE = `\n\n${"-".repeat(80)}\n\n`;

/** Writes, beside a build's output, the licence of every package that was copied into it. */
export const notices: Plugin = {
  name: "third-party-notices",
  generateBundle() {
    // Not each chunk's moduleIds: a constant can be copied out of a module that is then left out.
    const dirs = new Set([...this.getModuleIds()].flatMap((id) => PACKAGE_DIR.exec(id)?.[0] ?? []));
    if (dirs.size === 0) return;
    const entries = [...new Set([...dirs].map(noticeOf))].sort();
    const source = `${["The files in this folder contain these packages, under their own licences.", ...entries].join(RULE)}\n`;
    this.emitFile({ type: "asset", fileName: "THIRD-PARTY-NOTICES.txt", source });
  },
};

function noticeOf(dir: string): string {
  const read = (file: string): string => readFileSync(join(dir, file), "utf8").trim();
  const { name, version, license, licenses, repository, author } = JSON.parse(read("package.json"));
  const texts = readdirSync(dir).filter((file) => LICENCE_FILE.test(file));
  return [
    `Package: ${name} ${version}`,
    `Licence: ${license ?? licenses?.[0]?.type}`,
    author && `Author: ${author.name ?? author}`,
    repository && `Source: ${repository.url ?? repository}`,
    ...texts.map((file) => `\n${read(file)}`),
  ]
    .filter(Boolean)
    .join("\n");
}
