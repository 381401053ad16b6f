// The start of every bin. Compiling is a third of a start, so V8's compiled code is kept for the next one.
// Node's own module.enableCompileCache needs Node 22, and saves nothing if the client kills the server.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

/** By then the functions that a file's first use needs have been compiled, and are saved with it. */
const SAVE_AFTER = 1000;
const WORTHWHILE_GROWTH = 1.1;
const KEPT_FOR = 30 * 24 * 3600_000;
const CHECKSUM_BYTES = 4;

interface Loaded {
  file: string;
  script: Script;
  sourceChecksum: number;
  /** 0 if nothing usable was cached. */
  cachedBytes: number;
}

const modules = new Map<string, { exports: unknown }>();
const unsaved: Loaded[] = [];

export function launch(entry: string): void {
  // A short command does not wait to improve a cache that works.
  process.on("exit", () => save(unsaved.filter(({ cachedBytes }) => cachedBytes === 0)));
  load(entry);
}

/** The bundle's `require`. */
function load(file: string): unknown {
  if (!file.startsWith("./")) return require(file);
  const known = modules.get(file);
  if (known) return known.exports;

  const path = join(__dirname, file);
  const source = readFileSync(path);
  const sourceChecksum = crc32(source);
  const cachedData = readCache(file, sourceChecksum);
  const wrapped = `(function (exports, require, module, __filename, __dirname, __import) {${source}\n})`;
  const script = new Script(wrapped, { filename: path, cachedData });
  const cachedBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
  if (unsaved.push({ file, script, sourceChecksum, cachedBytes }) === 1)
    setTimeout(() => save(unsaved.splice(0)), SAVE_AFTER).unref();

  const module = { exports: {} };
  modules.set(file, module);
  script.runInThisContext()(module.exports, load, module, path, __dirname, (id: string) => import(id));
  return module.exports;
}

/** V8 checks only the source's length, and can crash on damaged data, so a checksum covers both. */
function readCache(file: string, sourceChecksum: number): Buffer | undefined {
  return withCacheFolder((folder) => {
    const stored = readFileSync(cachePath(folder, file));
    const code = stored.subarray(CHECKSUM_BYTES);
    return stored.readUInt32BE() === crc32(code, sourceChecksum) ? code : undefined;
  });
}

function save(loaded: Loaded[]): void {
  if (loaded.length === 0) return;
  withCacheFolder((folder) => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const { file, script, sourceChecksum, cachedBytes } of loaded) {
      const code = script.createCachedData();
      if (code.length < cachedBytes * WORTHWHILE_GROWTH) continue;
      const checksum = Buffer.alloc(CHECKSUM_BYTES);
      checksum.writeUInt32BE(crc32(code, sourceChecksum));
      writeFileSync(cachePath(folder, file), Buffer.concat([checksum, code]));
    }
    if (loaded.some(({ cachedBytes }) => cachedBytes === 0)) removeOld(folder);
  });
}

function removeOld(folder: string): void {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    if (statSync(path).mtimeMs < Date.now() - KEPT_FOR) rmSync(path);
  }
}

function cachePath(folder: string, file: string): string {
  return join(folder, `${file}.${process.version}-${process.arch}`);
}

/** A cache that is off, missing or read-only costs only time. */
function withCacheFolder<T>(work: (folder: string) => T): T | undefined {
  if (process.env.NODE_DISABLE_COMPILE_CACHE) return undefined;
  try {
    return work(join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "homelab-mcp", "compiled"));
  } catch {
    return undefined;
  }
}
