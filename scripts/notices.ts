import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "tsup";

type EsbuildPlugin = NonNullable<Options["esbuildPlugins"]>[number];

const PACKAGE_DIR = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)/i;
const RULE = `\n\n${"-".repeat(80)}\n\n`;

/** Writes, beside a build's output, the licence of every package that was copied into it. */
export const notices: EsbuildPlugin = {
  name: "third-party-notices",
  setup(build) {
    const { outdir = "dist" } = build.initialOptions;
    build.onEnd(({ metafile }) => {
      const inputs = Object.values(metafile?.outputs ?? {}).flatMap((output) => Object.keys(output.inputs));
      const dirs = new Set(inputs.flatMap((input) => PACKAGE_DIR.exec(input)?.[0] ?? []));
      if (dirs.size === 0) return;
      const entries = [...new Set([...dirs].map(noticeOf))].sort();
      mkdirSync(outdir, { recursive: true });
      writeFileSync(
        join(outdir, "THIRD-PARTY-NOTICES.txt"),
        `${["The files in this folder contain these packages, under their own licences.", ...entries].join(RULE)}\n`,
      );
    });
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
