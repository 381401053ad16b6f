import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Environment, LabError, messageOf } from "@homelab/mcp-core";

export interface CliConfig {
  currentContext?: string;
  auths?: Record<string, { auth?: string; identitytoken?: string }>;
  credsStore?: string;
  credHelpers?: Record<string, string>;
}

interface ContextMeta {
  Endpoints?: { docker?: { Host?: string; SkipTLSVerify?: boolean } };
}

export function configFolder(env: Environment): string {
  return env.DOCKER_CONFIG || join(env.HOME || homedir(), ".docker");
}

/** Like the CLI, this carries on without a file that it cannot read. */
export function readCliConfig(env: Environment): CliConfig {
  try {
    return JSON.parse(readFileSync(join(configFolder(env), "config.json"), "utf8")) ?? {};
  } catch {
    return {};
  }
}

export function readContext(name: string, env: Environment): { host: string; certPath?: string; skipsVerify: boolean } {
  const folderOf = (part: string): string =>
    join(configFolder(env), "contexts", part, createHash("sha256").update(name).digest("hex"));
  let meta: ContextMeta;
  try {
    meta = JSON.parse(readFileSync(join(folderOf("meta"), "meta.json"), "utf8"));
  } catch (error) {
    const fix = "`docker context ls` lists the contexts; or set DOCKER_HOST.";
    throw new LabError("settings", `Cannot read the Docker context ${name}: ${messageOf(error)}`, { fix });
  }
  const { Host: host = "", SkipTLSVerify: skipsVerify = false } = meta.Endpoints?.docker ?? {};
  const certPath = join(folderOf("tls"), "docker");
  return { host, skipsVerify, certPath: existsSync(certPath) ? certPath : undefined };
}
