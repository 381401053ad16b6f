import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";

/** One of Argo CD's specs or recordings, in JSON or YAML. */
export function readContract(file: string): any {
  const folder = process.env.CONTRACTS_DIR;
  if (!folder) throw new Error("Set CONTRACTS_DIR to the folder of upstream specs.");
  const text = readFileSync(join(folder, "argocd", file), "utf8");
  return file.endsWith(".json") ? JSON.parse(text) : parse(text);
}
