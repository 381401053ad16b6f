import { readFileSync } from "node:fs";
import type { Plugin } from "rolldown";

/** Turns a file that is imported with ?inline into a data URL, as vitest does. */
export const inlineFiles: Plugin = {
  name: "inline-files",
  load: {
    filter: { id: /\?inline$/ },
    handler(id) {
      const content = readFileSync(id.replace("?inline", ""), "base64");
      return { code: `export default "data:application/octet-stream;base64,${content}";`, moduleType: "js" };
    },
  },
};
