// Runs a bin's command in this process, with a home and an environment of its own.
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Plugin, runCli } from "@homelab/mcp-core";
import { vi } from "vitest";

export const SETTINGS = ".config/homelab-mcp/config.yaml";

export function homeWith(files: Record<string, string> = {}): string {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "home-")));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text, { mode: 0o600 });
  }
  return home;
}

export async function runCommand(plugins: Plugin[], command: string, env: Record<string, string | undefined> = {}) {
  const outer = process.env;
  const HOME = env.HOME ?? homeWith();
  const written = { stdout: "", stderr: "" };
  const spies = (["stdout", "stderr"] as const).map((stream) =>
    vi.spyOn(process[stream], "write").mockImplementation((text) => Boolean((written[stream] += text))),
  );
  // The pipe's error listener would pile up over the commands of one test file.
  spies.push(vi.spyOn(process.stdout, "on").mockReturnThis() as never);
  process.env = { PATH: outer.PATH, KUBECONFIG: outer.KUBECONFIG, DOCKER_HOST: outer.DOCKER_HOST, ...env, HOME };
  try {
    await runCli({ name: "homelab-mcp", version: "1.2.3", plugins }, command.split(" "));
    const tidy = (text: string) => text.replaceAll(HOME, "~").replace(/(?<=127\.0\.0\.1:)\d+/g, "PORT");
    return { code: process.exitCode, stdout: tidy(written.stdout), stderr: tidy(written.stderr) };
  } finally {
    process.env = outer;
    process.exitCode = 0;
    for (const spy of spies) spy.mockRestore();
  }
}
