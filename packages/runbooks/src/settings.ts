import { homedir } from "node:os";
import { join } from "node:path";
import { type Environment, pathSetting } from "@homelab/mcp-core";
import * as z from "zod";

export const settings = z.object({
  folder: pathSetting("Folder of your own runbooks. Default: ~/.config/homelab-mcp/runbooks").optional(),
});

/** The shipped runbooks need no settings, so the plugin is always on. */
export function detect(env: Environment): z.input<typeof settings> {
  return { folder: join(env.XDG_CONFIG_HOME || join(env.HOME || homedir(), ".config"), "homelab-mcp", "runbooks") };
}
