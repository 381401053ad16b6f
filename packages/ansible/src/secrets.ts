import { clip, isRecord, isSecretName, MASK, maskEnvSecrets, maskSecrets, shownEnvValue } from "@homelab/mcp-core";

export type Leaf = [path: string, value: string];

const CONNECTION_VARIABLE = /^ansible_(?:(?:ssh_|become_)?user|connection|python_interpreter|become_method)$/;

/** Every scalar in some data, by its dotted path. */
export function leavesOf(data: unknown, path = ""): Leaf[] {
  if (data == null) return [];
  if (typeof data !== "object") return [[path, String(data)]];
  if (isRecord(data) && "__ansible_vault" in data) return [[path, MASK]];
  if (isRecord(data) && "__ansible_unsafe" in data) return leavesOf(data.__ansible_unsafe, path);
  return Object.entries(data).flatMap(([key, value]) => leavesOf(value, path ? `${path}.${key}` : key));
}

/** Masks the secrets among these variables wherever the answer holds them. */
export function maskVariables(leaves: Leaf[]): void {
  const literal = leaves.filter(([, value]) => value !== MASK && !value.includes("{{"));
  maskEnvSecrets(literal.map(([path, value]) => [asEnvName(path), value] as const));
  // By convention, what a vault file defines starts with vault_.
  maskSecrets(literal.filter(([path]) => path.startsWith("vault_")).map(([, value]) => value));
}

/** Variables are configuration as a container's environment is: hidden unless plainly harmless. */
export function shownVariable([path, value]: Leaf): string {
  if (CONNECTION_VARIABLE.test(path)) return clip(value);
  if (path.startsWith("vault_") || path.split(".").some(isSecretName)) return MASK;
  return clip(shownEnvValue(asEnvName(path), value));
}

function asEnvName(path: string): string {
  return path.replace(/(?:\.\d+)+$/, "").replaceAll(".", "_");
}
