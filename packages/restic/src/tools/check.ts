import { LabError, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { Repository } from "../client.js";
import { failureOf, messagesIn } from "../failure.js";
import { describeLock, isStale } from "../locks.js";

const { readTool } = toolsFor<Repository>();

const DAMAGE = /repository contains errors|LoadIndex returned errors|failed to load index/i;
const LINES_SHOWN = 20;

export const check = readTool({
  name: "restic_check",
  description: "Check the repository's integrity.",
  keywords: "verify corrupt damaged intact healthy restorable bit rot",
  input: { percent: z.int().min(0).max(100).default(0).describe("Share of the data to download and verify too") },
  timeout: 1800,
  async run({ percent }, { client }) {
    const { locks } = await client.locks();
    const live = locks.find((lock) => !isStale(lock));
    // The check takes no lock, so it would mistake another run's half-written work for damage.
    if (live)
      throw new LabError("refused", `${client.name} is locked and in use: ${describeLock(live)}`, {
        fix: "Check it when that run has ended.",
      });

    const result = await client.run(["--no-lock", "check", ...(percent > 0 ? [`--read-data-subset=${percent}%`] : [])]);
    const lockLines = { lines: locks.map((lock) => `It is locked: ${describeLock(lock)}.`) };
    const next = locks.length > 0 ? ["restic_unlock"] : [];
    if (result.exitCode === 0) {
      const data = percent > 0 ? ` and ${percent}% of its data` : "; file contents were not read";
      return { summary: `No errors in ${client.name}: checked its structure${data}.`, sections: [lockLines], next };
    }
    const messages = messagesIn(result.stderr);
    if (!messages.some((line) => DAMAGE.test(line))) throw failureOf(client.name, result);
    return {
      summary: `${client.name} has errors. If a backup or prune started meanwhile, check again before repairing it.`,
      sections: [lockLines, { title: "Last lines", quoted: messages.slice(-LINES_SHOWN) }],
    };
  },
});
