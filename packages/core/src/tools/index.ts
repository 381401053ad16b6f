import * as z from "zod";
import type { Entry } from "../lab/call.js";
import type { Lab } from "../lab/lab.js";
import { audit } from "./audit.js";
import { backups } from "./backups.js";
import { call } from "./call.js";
import { changes } from "./changes.js";
import { confirmTool } from "./confirm.js";
import { diagnose } from "./diagnose.js";
import { find } from "./find.js";
import { logs } from "./logs.js";
import { lookup } from "./lookup.js";
import { more } from "./more.js";
import { overview } from "./overview.js";

const TOOLS = [overview, diagnose, logs, changes, lookup, backups, find, call, more, audit, confirmTool];

/** Core's own tools, under this server's prefix. */
export function coreTools(lab: Lab, canChange: boolean): Entry[] {
  return TOOLS.filter((tool) => tool.isEverywhere || !lab.isStandalone).map((tool) => {
    const refusal =
      tool.effect === "confirm" && !canChange
        ? "Nothing has changed: changes are off until the operator allows them (HOMELAB_WRITES, and a token's rights)."
        : undefined;
    return {
      ...tool,
      name: `${lab.prefix}_${tool.name}`,
      schema: z.object(tool.input),
      effect: tool.effect ?? "read",
      isListed: !refusal && (!tool.isUnlisted || lab.settings.tools === "all"),
      refusal,
    };
  });
}
