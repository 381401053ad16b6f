import { hideSecrets, MASK, maskEnvSecrets, maskSecrets, shownEnvValue } from "@homelab/mcp-core";
import type { Config } from "./api.js";

/** Labels that tools write about the image or the project. They hold hashes and ids, but no secrets. */
const BOOKKEEPING =
  /^(?:com\.docker\.|org\.opencontainers\.|org\.label-schema\.|io\.(?:podman|buildah)\.|desktop\.docker\.|maintainer$|build_version$)/;

type Pair = [name: string, value: string];

export function envOf({ Env }: Config): Pair[] {
  return (Env ?? []).map((entry) => {
    const [name = "", ...value] = entry.split("=");
    return [name, value.join("=")];
  });
}

export function ownLabelsOf({ Labels }: Config): Pair[] {
  return Object.entries(Labels ?? {}).filter(([name]) => !BOOKKEEPING.test(name));
}

/** Dashboards and proxies take API keys and passwords from labels, so labels are judged as variables are. */
export function shownValue([name, value]: Pair): string {
  return shownEnvValue(asVariable(name), value);
}

export function commandOf({ Entrypoint, Cmd }: Config): string[] {
  // Podman has given the entrypoint as one string.
  return [Entrypoint ?? [], Cmd ?? []].flat().filter(Boolean);
}

/** Masks what a container was given in its environment, labels and commands, wherever it may repeat it. */
export function maskOwnSecrets(config: Config): void {
  maskEnvSecrets([...envOf(config), ...ownLabelsOf(config)].map(([name, value]) => [asVariable(name), value]));
  for (const command of [commandOf(config), config.Healthcheck?.Test?.slice(1) ?? []]) {
    const shown = hideSecrets(command);
    maskSecrets(command.flatMap((argument, index) => maskedParts(argument, shown[index] ?? "")));
  }
}

function maskedParts(real: string, shown: string): string[] {
  const literals = shown.split(MASK).map((part) => part.replace(/[^\w\s]/g, "\\$&"));
  return literals.length > 1 ? (new RegExp(`^${literals.join("(\\S+)")}$`).exec(real)?.slice(1) ?? []) : [];
}

function asVariable(name: string): string {
  return name.replace(/[.-]/g, "_");
}
