import * as fs from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { LabError } from "../errors.js";
import type { Rights } from "../lab/lab.js";
import type { Log } from "../log.js";
import { digestOf, newSecret } from "./secrets.js";

const storedToken = z.object({
  v: z.literal(1),
  name: z.string(),
  sha256: z.string(),
  createdAt: z.string(),
  systems: z.array(z.string()).optional(),
  writes: z.array(z.string()),
});

const PREFIX = "hlmcp_";

export type StoredToken = z.output<typeof storedToken>;

/** Named tokens, a file each, of which only a hash is stored. */
export class TokenStore {
  private readonly folder: string;
  private readonly fileByDigest = new Map<string, string>();

  constructor(
    stateDir: string,
    private readonly log: Log,
  ) {
    this.folder = join(stateDir, "tokens");
  }

  list(): StoredToken[] {
    return this.fileNames().flatMap((file) => this.read(file) ?? []);
  }

  /** The token's file is read afresh each time, so that a removed token stops working at once. */
  find(secret: string): StoredToken | undefined {
    // Otherwise each request with an OIDC token would read every file.
    if (!secret.startsWith(PREFIX)) return undefined;
    const sha256 = digestOf(secret);
    const known = this.fileByDigest.get(sha256);
    const remembered = known && fs.existsSync(join(this.folder, known)) ? this.read(known) : undefined;
    if (remembered?.sha256 === sha256) return remembered;
    this.fileByDigest.delete(sha256);
    for (const file of this.fileNames()) {
      const token = this.read(file);
      if (token?.sha256 !== sha256) continue;
      this.fileByDigest.set(sha256, file);
      return token;
    }
    return undefined;
  }

  /** Gives the new token, which cannot be read back. It replaces any of that name. */
  issue(name: string, { systems, writes }: Rights): string {
    const secret = PREFIX + newSecret();
    const token: StoredToken = {
      v: 1,
      name,
      sha256: digestOf(secret),
      createdAt: new Date().toISOString(),
      systems,
      writes,
    };
    const draft = `${this.pathOf(name)}.${process.pid}`;
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    fs.writeFileSync(draft, `${JSON.stringify(token)}\n`, { mode: 0o600, flush: true });
    fs.renameSync(draft, this.pathOf(name));
    return secret;
  }

  remove(name: string): void {
    fs.rmSync(this.pathOf(name));
  }

  private fileNames(): string[] {
    return fs.existsSync(this.folder) ? fs.readdirSync(this.folder).filter((file) => file.endsWith(".json")) : [];
  }

  private read(file: string): StoredToken | undefined {
    try {
      return storedToken.parse(JSON.parse(fs.readFileSync(join(this.folder, file), "utf8")));
    } catch {
      this.log("warn", `${join(this.folder, file)} is not a readable token, so it lets nobody in`);
      return undefined;
    }
  }

  private pathOf(name: string): string {
    if (!/^[a-z0-9][\w.-]{0,63}$/.test(name))
      throw new LabError("input", "A token's name takes lower-case letters, digits, dots and hyphens.");
    return join(this.folder, `${name}.json`);
  }
}
