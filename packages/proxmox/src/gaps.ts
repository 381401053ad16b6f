import { clip, currentScope, groupBy, messageOf, type Section, some, withDeadline } from "@homelab/mcp-core";

const LONGEST_PART = 10_000;
const SHARE_OF_TIME_LEFT = 0.7;

/** Reads the parts that an answer can do without, and keeps a list of those that failed or were too slow. */
export class Gaps {
  private readonly missing: { what: string; why: string }[] = [];

  async read<T>(what: string, work: () => Promise<T>, most = LONGEST_PART): Promise<T | undefined> {
    const { deadline, signal } = currentScope();
    try {
      return await withDeadline("Proxmox", Math.min(most, (deadline - Date.now()) * SHARE_OF_TIME_LEFT), work);
    } catch (error) {
      signal.throwIfAborted();
      this.add(what, clip(messageOf(error).replace(/^Proxmox at \S+ answered /, "")));
      return undefined;
    }
  }

  add(what: string, why: string): void {
    this.missing.push({ what, why });
  }

  get lines(): string[] {
    const byReason = groupBy(this.missing, ({ why }) => why);
    return [...byReason].map(([why, parts]) => `${some(parts.map(({ what }) => what).sort())}: ${why}`).sort();
  }

  get section(): Section {
    return { title: "Not checked", lines: this.lines };
  }
}
