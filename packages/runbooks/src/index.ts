import { definePlugin } from "@homelab/mcp-core";
import { Library } from "./library.js";
import { discoverPrompts } from "./prompts.js";
import { detect, settings } from "./settings.js";
import { list } from "./tools/list.js";
import { resume } from "./tools/resume.js";
import { discover } from "./tools/run.js";
import { runs } from "./tools/runs.js";
import { show } from "./tools/show.js";
import { validate } from "./tools/validate.js";

export const runbooks = definePlugin<typeof settings, Library>({
  id: "runbooks",
  title: "Runbooks",
  settings,
  detect,
  isCompanion: true,
  connect: ({ folder }, { stateDir }) => new Library(folder, stateDir),
  tools: [list, show, validate, runs, resume],
  discover,
  listsDiscovered: true,
  discoverPrompts,
  check: () => import("./check.js"),
  // The shipped runbooks work on the other systems' demos.
  demo: async () => ({ settings: {} }),
});
