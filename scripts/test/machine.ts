import { execFile } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export const newFolder = () => mkdtempSync(join(tmpdir(), "install-"));

/** A user's machine: one Node, an empty npm cache, an empty folder, and nothing of this checkout on its PATH. */
export class Machine {
  readonly home = newFolder();
  private readonly env: Record<string, string>;

  constructor(nodeDir: string, env: Record<string, string> = {}) {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^npm_(?!config_)|_prefix$|^NODE_PATH$/.test(name),
    );
    const path = process.env.PATH!.split(delimiter).filter((dir) => !dir.includes("node_modules"));
    const prefix = newFolder();
    this.env = {
      ...(Object.fromEntries(inherited) as Record<string, string>),
      PATH: [join(prefix, "bin"), nodeDir, ...path].join(delimiter),
      npm_config_prefix: prefix,
      npm_config_cache: newFolder(),
      npm_config_audit: "false",
      npm_config_update_notifier: "false",
      ...env,
    };
  }

  /** Its standard output. Throws with all its output if it fails. */
  run([command, ...args]: string[], cwd = this.home): Promise<string> {
    return new Promise((resolve, reject) => {
      execFile(command!, args, { cwd, env: this.env }, (error, stdout) =>
        error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
      );
    });
  }

  async connect([command, ...args]: string[], env: Record<string, string> = {}): Promise<Client> {
    const client = new Client({ name: "test", version: "0" });
    const transport = new StdioClientTransport({
      command: command!,
      args,
      cwd: this.home,
      env: { ...this.env, ...env },
    });
    await client.connect(transport, { timeout: 300_000 });
    return client;
  }
}
