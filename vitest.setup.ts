// No test may reach the cluster, Docker engine or settings of whoever runs it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const scratch = mkdtempSync(join(tmpdir(), "homelab-test-"));

if (!process.env.LAB_STATE) {
  process.env.KUBECONFIG = join(scratch, "no-kubeconfig");
  process.env.DOCKER_HOST = `unix://${join(scratch, "no-docker.sock")}`;
}
// Temporary files of tests go where they are cleaned up.
process.env.TMPDIR = scratch;
process.env.XDG_CONFIG_HOME = join(scratch, "config");
process.env.XDG_CACHE_HOME = join(scratch, "cache");
process.env.XDG_STATE_HOME = join(scratch, "state");
for (const name of Object.keys(process.env)) if (name.startsWith("HOMELAB_")) delete process.env[name];

afterAll(() => rmSync(scratch, { recursive: true, force: true }));
