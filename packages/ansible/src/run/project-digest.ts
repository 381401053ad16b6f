import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";

/** What a playbook can pull in. Logs, caches and retry files are left out, since a check run writes them. */
const SOURCES = [
  "**/*.{yml,yaml,j2,cfg,ini}",
  "**/{roles,tasks,handlers,files,templates,vars,defaults,group_vars,host_vars,library,*_plugins}/**",
];
const NOT_SOURCES = ["**/{.git,.ansible,.cache,node_modules,__pycache__,venv,.venv}/**"];
const LARGEST_READ = 1024 * 1024;

/** Changes when any file of the project that the playbook could use does. */
export async function projectDigest(folder: string, playbook: string): Promise<string> {
  const { glob, escapePath } = await import("tinyglobby");
  const roots = new Set([resolve(folder), dirname(resolve(folder, playbook))]);
  const found = await Promise.all([
    glob(escapePath(playbook), { cwd: folder, absolute: true }),
    ...[...roots].map((cwd) => glob(SOURCES, { cwd, ignore: NOT_SOURCES, absolute: true, dot: true })),
  ]);
  const hash = createHash("sha256");
  for (const path of [...new Set(found.flat())].sort()) {
    const { size, mtimeMs } = await stat(path);
    hash.update(`${path}\0${size}\0`).update(size > LARGEST_READ ? String(mtimeMs) : await readFile(path));
  }
  return hash.digest("hex");
}
