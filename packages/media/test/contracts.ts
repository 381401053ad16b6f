import { readFileSync } from "node:fs";
import { join } from "node:path";

/** One of the upstreams' specs or recordings. */
export function readContract(file: string): any {
  const folder = process.env.CONTRACTS_DIR;
  if (!folder) throw new Error("Set CONTRACTS_DIR to the folder of upstream specs.");
  return JSON.parse(readFileSync(join(folder, file), "utf8"));
}
