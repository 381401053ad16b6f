import { bytes, percent } from "@homelab/mcp-core";

export const MEBIBYTE = 1024 ** 2;
export const GIBIBYTE = 1024 ** 3;

/** Bytes for "32G", "1.5 GiB" or "512MB". As in Proxmox, every unit is a power of 1024. */
export function parseSize(text: string, bareUnit: number): number | undefined {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])i?b?)?$/i.exec(text) ?? [];
  if (!amount) return undefined;
  return Math.round(Number(amount) * (unit ? 1024 ** ("kmgt".indexOf(unit.toLowerCase()) + 1) : bareUnit));
}

/** "42% of 16Gi". */
export function shareOf(used = 0, total = 0): string | undefined {
  return total > 0 ? `${percent(used, total)} of ${bytes(total)}` : undefined;
}
