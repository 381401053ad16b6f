import { createHash, randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LabError } from "@homelab/mcp-core";

/** A preview can be confirmed for ten minutes after its plan, which may itself take ten. */
const LIFETIME = 21 * 60_000;

/** Saved plans. They hold secrets in the clear, so only their owner can read them and none is kept for long. */
export class PlanFiles {
  constructor(private readonly folder: string) {}

  /** An empty file for Terraform to fill: it keeps the mode of one that exists. */
  async create(): Promise<string> {
    await this.sweep();
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const path = join(this.folder, `${randomUUID()}.tfplan`);
    await writeFile(path, "", { mode: 0o600, flag: "wx" });
    // If this fails, or the server stops first, the next sweep removes it.
    setTimeout(() => this.remove(path).catch(() => {}), LIFETIME).unref();
    return path;
  }

  async digest(path: string): Promise<string> {
    const contents = await readFile(path).catch((cause: unknown) => {
      throw new LabError("not-found", "The saved plan is gone", { cause, fix: "Preview it again." });
    });
    return createHash("sha256").update(contents).digest("hex");
  }

  remove(path: string): Promise<void> {
    return rm(path, { force: true });
  }

  /** Removes what earlier servers left. The folder may not exist, and another server may be sweeping it too. */
  async sweep(): Promise<void> {
    const names = await readdir(this.folder).catch(() => []);
    await Promise.allSettled(
      names.map(async (name) => {
        const path = join(this.folder, name);
        if (Date.now() - (await stat(path)).mtimeMs > LIFETIME) await this.remove(path);
      }),
    );
  }
}
