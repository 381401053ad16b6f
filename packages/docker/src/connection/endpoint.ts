import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Environment, LabError } from "@homelab/mcp-core";
import type { Settings } from "../settings.js";
import { configFolder, readCliConfig, readContext } from "./cli-config.js";

export interface Endpoint {
  host: string;
  tls?: { certPath?: string; verifies: boolean };
}

type Exists = (path: string) => boolean;

/** Whether the CLI would find an engine with no settings of ours. */
export function hasEngine(env: Environment, exists: Exists = existsSync): boolean {
  return Boolean(env.DOCKER_HOST || contextName({}, env) || findSocket(env, exists));
}

/** In the CLI's order: the host, then the context, then the usual sockets. */
export function resolveEndpoint(settings: Settings, env: Environment, exists: Exists = existsSync): Endpoint {
  if (settings.host) {
    // To the CLI any value means yes, even 0.
    const isAsked = settings.host === env.DOCKER_HOST && Boolean(env.DOCKER_TLS_VERIFY);
    const verifies = isAsked || settings.tlsVerify || settings.host.startsWith("https://");
    const certPath = settings.certPath ?? configFolder(env);
    return { host: settings.host, tls: verifies || settings.tls ? { certPath, verifies } : undefined };
  }
  const name = contextName(settings, env);
  if (name) {
    const { host, certPath, skipsVerify } = readContext(name, env);
    return { host, tls: certPath || skipsVerify ? { certPath, verifies: !skipsVerify } : undefined };
  }
  const host = findSocket(env, exists);
  if (!host) throw new LabError("settings", "No Docker or Podman socket was found", { fix: "Set DOCKER_HOST." });
  return { host };
}

function contextName(settings: Settings, env: Environment): string | undefined {
  const name = settings.context || readCliConfig(env).currentContext;
  return name === "default" ? undefined : name;
}

function findSocket({ HOME: home, XDG_RUNTIME_DIR: runtime }: Environment, exists: Exists): string | undefined {
  const socket = [
    process.platform === "win32" ? "//./pipe/docker_engine" : "/var/run/docker.sock",
    runtime && join(runtime, "docker.sock"),
    home && join(home, ".docker/run/docker.sock"),
    home && join(home, ".docker/desktop/docker.sock"),
    runtime && join(runtime, "podman/podman.sock"),
    "/run/podman/podman.sock",
  ].find((path) => path && exists(path));
  return socket && `unix://${socket}`;
}
