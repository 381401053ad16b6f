import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { readText } from "../settings/file.js";

export function newSecret(): string {
  return randomBytes(24).toString("base64url");
}

/** A fast hash is enough: what is stored this way is random, so there is nothing to guess. */
export function digestOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(digestOf(given)), Buffer.from(digestOf(expected)));
}

/** The secret in this file, which is made on first use. */
export function keptSecret(file: string): string {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const kept = existsSync(file) ? readText(file).trim() : "";
  if (kept) return kept;
  const made = newSecret();
  writeFileSync(file, `${made}\n`, { mode: 0o600 });
  return made;
}
