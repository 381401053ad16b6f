import type { Demo, ProgramResult, RunProgram } from "@homelab/mcp-core";
import type * as z from "zod";
import type { settings } from "../settings.js";
import { ANSWERS, type Printed } from "./answers.js";
import { demoHosts } from "./hosts.js";

/** Answers one probe in place of the demo's own, if it wants to. */
export type Override = (probe: string, host: string, script: string) => Printed | undefined;

const PART = /^echo (\S+) begin (\w+);.*\n\(\n([^]*?)\n\) <\/dev\/null\necho \1 end/gm;

export function startDemo(override?: Override): Required<Demo<z.input<typeof settings>>> {
  const pool = { choices: ["tank"], default: "tank" };
  return {
    settings: {
      hosts: ["pve1", "dockerbox", "nas"],
      restartable: ["nas:smbd", "dockerbox:docker"],
      files: ["/etc/fstab"],
      commands: {
        snapshots: {
          description: "ZFS snapshots of a pool, and the space that each holds",
          run: ["zfs", "list", "-r", "-t", "snapshot", "-o", "name,used", "{pool}"],
          args: { pool },
          risk: "read",
          hosts: ["nas"],
        },
        scrub: {
          description: "Start a scrub, which slows the pool for some hours",
          run: ["zpool", "scrub", "{pool}"],
          args: { pool },
          risk: "routine",
          hosts: ["nas"],
        },
      },
    },
    run: standInForSsh(override),
  };
}

/** Reads the script that the client sends, and prints what each of its parts would. */
function standInForSsh(override?: Override): RunProgram {
  const hosts = demoHosts();
  return async (_, args, { input = "", onLines } = {}): Promise<ProgramResult> => {
    const name = args[args.indexOf("--") + 1] ?? "";
    const host = hosts[name];
    if (!host)
      return {
        exitCode: 255,
        stdout: "",
        stderr: `ssh: connect to host ${name} port 22: No route to host`,
        isCut: false,
      };
    const errors: string[] = [];
    for (const [, mark, probe = "", script = ""] of input.matchAll(PART)) {
      const printed = override?.(probe, name, script) ?? ANSWERS[probe]?.(host, script);
      if (!printed) throw new Error(`The demo has no answer for ${probe}`);
      const { lines = [], stderr = "", exitCode } = Array.isArray(printed) ? { lines: printed, exitCode: 0 } : printed;
      onLines?.([`${mark} begin ${probe}`, ...lines, `${mark} end ${exitCode}`]);
      errors.push(`${mark} begin ${probe}`, stderr);
    }
    return { exitCode: 0, stdout: "", stderr: errors.join("\n"), isCut: false };
  };
}
