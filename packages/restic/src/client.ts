import {
  cached,
  type Cached,
  type ConnectContext,
  findOne,
  isSecretName,
  LabError,
  type ProgramResult,
} from "@homelab/mcp-core";
import * as z from "zod";
import { failureOf, giveUpOnRetries } from "./failure.js";
import { type Lock, lockSchema } from "./locks.js";
import { type Series, seriesOf, shortId, type Snapshot, snapshotSchema } from "./series.js";
import type { Settings } from "./settings.js";

export interface Condition {
  series: Series[];
  locks: Lock[];
  /** Locks beyond the ones that were read. */
  unreadLocks: number;
}

const TWO_MINUTES = 120_000;
/** Every run of restic derives the key anew, which takes about half a second of CPU. */
const MOST_LOCKS = 8;

export class Repository {
  /** The location without the credentials that a URL may hold. */
  readonly name: string;
  /** For facets, which cannot wait for a slow backend on every overview. */
  readonly recentCondition: Cached<Condition>;
  private readonly measuredSizes = new Map<string, number>();

  constructor(
    readonly settings: Settings,
    private readonly context: ConnectContext,
  ) {
    const [, login = "", password] = /:\/\/([^:/@]*:(.*)@)/.exec(settings.repository) ?? [];
    this.name = settings.repository.replace(login, "");
    const inherited = Object.keys(context.env).filter((name) => /^(?:AWS|B2|AZURE|OS|RESTIC)_/.test(name));
    context.maskCredentials([password, ...inherited.filter(isSecretName).map((name) => context.env[name])]);
    this.recentCondition = cached(context.closing, TWO_MINUTES, () => this.condition());
  }

  async condition(): Promise<Condition> {
    const [snapshots, locks] = await Promise.all([this.snapshots(), this.locks()]);
    return { series: seriesOf(snapshots, this.settings), ...locks };
  }

  /** Oldest first. */
  async snapshots(): Promise<Snapshot[]> {
    const snapshots = await this.readJson(["snapshots"], z.array(snapshotSchema).nullable());
    return (snapshots ?? []).sort((a, b) => a.time - b.time);
  }

  async locks(): Promise<Omit<Condition, "series">> {
    const ids = await this.lockIds();
    const locks = await Promise.all(ids.slice(0, MOST_LOCKS).map((id) => this.lock(id)));
    return { locks: locks.flat(), unreadLocks: Math.max(0, ids.length - MOST_LOCKS) };
  }

  async lockIds(): Promise<string[]> {
    return (await this.succeed(["--no-lock", "list", "locks"])).match(/^[0-9a-f]{64}$/gm)?.sort() ?? [];
  }

  /** What a restore would write, if the snapshot says or it has been measured. */
  knownSize(snapshot: Snapshot): number | undefined {
    return snapshot.summary?.total_bytes_processed ?? this.measuredSizes.get(snapshot.id);
  }

  /** Snapshots made before restic 0.17 do not hold their size, so their trees must be walked. */
  async measure(snapshot: Snapshot): Promise<void> {
    if (this.knownSize(snapshot) !== undefined) return;
    const stats = await this.readJson(["stats", snapshot.id], z.object({ total_size: z.number() }));
    this.measuredSizes.set(snapshot.id, stats.total_size);
  }

  async readJson<T>(args: string[], schema: z.ZodType<T>): Promise<T> {
    const output = await this.succeed(["--no-lock", "--json", ...args]);
    try {
      return schema.parse(JSON.parse(output));
    } catch (cause) {
      throw new LabError("upstream", `restic ${args[0]} did not print the JSON that was expected`, { cause });
    }
  }

  async succeed(args: string[]): Promise<string> {
    const result = await this.run(args);
    if (result.exitCode !== 0) throw failureOf(this.name, result);
    if (result.isCut)
      throw new LabError("upstream", "restic printed more than can be read", { fix: "Narrow the question." });
    return result.stdout;
  }

  /** The location and the password travel in the environment, which other users cannot read. */
  run(args: string[]): Promise<ProgramResult> {
    const { program, repository, password, passwordCommand, caFile, env } = this.settings;
    return this.context.run(program, [...(caFile ? [`--cacert=${caFile}`] : []), ...args], {
      env: {
        ...env,
        RESTIC_REPOSITORY: repository,
        RESTIC_PASSWORD: password,
        RESTIC_PASSWORD_COMMAND: password ? undefined : passwordCommand,
        // Inherited, these would win over the settings.
        RESTIC_REPOSITORY_FILE: undefined,
        RESTIC_PASSWORD_FILE: undefined,
      },
      onErrorLines: giveUpOnRetries(this.name),
    });
  }

  private async lock(id: string): Promise<Lock[]> {
    try {
      return [{ ...(await this.readJson(["cat", "lock", id], lockSchema)), id }];
    } catch (error) {
      // A lock gets a new id each time it is renewed, and goes when its backup ends.
      if ((await this.lockIds()).includes(id)) throw error;
      return [];
    }
  }
}

/** restic itself skips an unknown snapshot with a warning, and exits 0. */
export function findSnapshot(name: string, snapshots: Snapshot[]): Snapshot {
  const newestFirst = snapshots.toReversed();
  return findOne(name, newestFirst, {
    what: "snapshot",
    names: (snapshot) => [
      shortId(snapshot),
      snapshot.id.startsWith(name) && name.length > 3 ? name : undefined,
      snapshot === newestFirst[0] ? "latest" : undefined,
    ],
  });
}
