import { join, quote } from "shlex";
import type { Lab } from "../lab/lab.js";
import type { StoredPlan } from "./store.js";

/** A client may set these for its server, and the person's terminal must find the same plans. */
const LOCATING_VARIABLES = ["HOMELAB_STATE_DIR", "HOMELAB_CONFIG", "XDG_STATE_HOME"];

/** Names the running program itself, which is right however it was installed. */
export function approveCommand({ isDemo }: Lab, { id }: StoredPlan): string {
  const settings = LOCATING_VARIABLES.flatMap((name) =>
    process.env[name] ? `${name}=${quote(process.env[name])}` : [],
  );
  const words = [process.execPath, process.argv[1] ?? "", "approve", id, ...(isDemo ? ["--demo"] : [])];
  return [...settings, join(words)].join(" ");
}
