import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export interface Manifest {
  name: string;
  version: string;
  exports?: Record<string, { "@homelab/source": string }>;
  bin?: Record<string, string>;
}

export const ROOT = join(fileURLToPath(import.meta.url), "../..");

export function manifestIn(dir: string): Manifest {
  return JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
}

/** The folder of every package that is published. */
export function packageDirs(): string[] {
  return ["apps", "packages"]
    .flatMap((parent) => readdirSync(join(ROOT, parent)).map((name) => join(ROOT, parent, name)))
    .filter((dir) => existsSync(join(dir, "package.json")));
}

/** The source file of each bin of these packages, by the bin's name. */
export function binSources(dirs: string[]): Record<string, string> {
  return Object.fromEntries(
    dirs.flatMap((dir) =>
      Object.keys(manifestIn(dir).bin ?? {}).map((name) => [name, join(dir, `src/bin/${name}.ts`)]),
    ),
  );
}
