import { type ChildProcess, execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { startTestServer } from "@homelab/mcp-core/testing";
import { docker as plugin } from "../src/index.js";

if (!process.env.LAB_STATE) throw new Error("Run this inside the lab: lab/lab run ...");

export const DOCKER_HOST = process.env.DOCKER_HOST!;
export const IMAGE = "lab/busybox:1";
export const OBEDIENT = ["sh", "-c", "trap 'exit 0' TERM; echo ready; sleep 9999 & wait"];

export async function exec(program: string, args: string[], env: Record<string, string> = {}) {
  return (await promisify(execFile)(program, args, { env: { ...process.env, ...env } })).stdout.trim();
}

export const docker = (...args: string[]) => exec("docker", args);
export const inspect = async (name: string) => JSON.parse(await docker("inspect", name))[0];
export const connect = (env: Record<string, string> = {}) =>
  startTestServer({ plugins: [plugin], env: { DOCKER_HOST, HOMELAB_WRITES: "docker", ...env } });

/** One test file's objects on the shared engine: all carry its label, and `clear` removes only those. */
export function sandbox() {
  const id = `t${randomBytes(3).toString("hex")}`;
  const label = `homelab-test=${id}`;
  const folder = mkdtempSync(join(tmpdir(), "docker-lab-"));
  const daemons: ChildProcess[] = [];
  const listed = async (...args: string[]) =>
    (await docker(...args, "-q", "--filter", `label=${label}`)).split("\n").filter(Boolean);
  return {
    id,
    label,
    folder,
    run: (name: string, ...args: string[]) => docker("run", "-d", "--name", `${id}-${name}`, "--label", label, ...args),
    daemon: (program: string, args: string[], env: Record<string, string> = {}) =>
      void daemons.push(spawn(program, args, { stdio: "ignore", env: { ...process.env, ...env } })),
    /** The lab's busybox under a new tag, with these Dockerfile instructions. */
    async image(tag: string, ...changes: string[]) {
      const archive = join(folder, "rootfs.tar");
      await exec("tar", ["-C", join(process.env.LAB_STATE!, "rootfs"), "-cf", archive, "."]);
      const instructions = ["ENV PATH=/bin", `LABEL ${label}`, ...changes].flatMap((change) => ["-c", change]);
      return docker("import", ...instructions, archive, tag);
    },
    async clear() {
      // `rm -v` leaves the anonymous volumes that an update has mounted by name.
      const mounted = await docker("ps", "-a", "--no-trunc", "--filter", `label=${label}`, "--format", "{{.Mounts}}");
      const anonymous = new Set(mounted.match(/\b[0-9a-f]{64}\b/g));
      for (const [list, remove] of [
        [
          ["ps", "-a"],
          ["rm", "-fv"],
        ],
        [["images"], ["rmi", "-f"]],
        [
          ["volume", "ls"],
          ["volume", "rm"],
        ],
        [
          ["network", "ls"],
          ["network", "rm"],
        ],
      ]) {
        const ids = new Set(await listed(...list));
        if (ids.size > 0) await docker(...remove, ...ids);
      }
      if (anonymous.size > 0) await docker("volume", "rm", "-f", ...anonymous);
      const alive = daemons.filter((daemon) => daemon.exitCode === null);
      await Promise.all(alive.map((daemon) => daemon.kill() && once(daemon, "exit")));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
