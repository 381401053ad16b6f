import { clip, quote } from "@homelab/mcp-core";
import type { Container } from "../container.js";

/** The engine's reason for not starting a container, without the layers of runtime around it. */
export function explainStartError(error: string, others: readonly Container[]): string {
  const port =
    /:(\d+)(?::[\d.]+:\d+)?(?:\/\w+| failed|: bind)?: (?:port is already allocated|address already in use)/.exec(
      error,
    )?.[1];
  if (port) {
    const holder = others.find(({ ports }) => ports.some(({ PublicPort }) => PublicPort === Number(port)));
    if (holder) return `port ${port} is taken by ${holder.name}`;
    return error.includes("address already") ? `port ${port} was taken by a host process` : `port ${port} was taken`;
  }
  const isMissing = /no such file|not found|does not exist/i.test(error);
  const command = /exec: \\?"([^"\\]+)/.exec(error)?.[1];
  if (command && isMissing) return `command ${quote(command)} is not in the image`;
  if (command && error.includes("permission denied")) return `command ${quote(command)} is not executable`;
  const device = /custom device "([^"]+)"/.exec(error)?.[1];
  if (device && isMissing) return `device ${clip(device)} does not exist`;
  const source =
    /(?:source path does not exist: |error mounting \\?"|failed to mount local volume: mount )([^\s":\\]+)/.exec(
      error,
    )?.[1];
  if (source && isMissing) return `mount source ${clip(source)} does not exist`;
  if (source && error.includes("not a directory")) return `mount ${clip(source)} mixes up a file and a folder`;
  return quote(
    error.replace(
      /^.*(?:during container init|unable to start container process|create failed|mounting volume '[^']*'): /s,
      "",
    ),
  );
}
