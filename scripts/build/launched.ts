import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Plugin, rolldown } from "rolldown";
import { Visitor } from "rolldown/utils";
import { ROOT } from "../workspace.js";

/** Makes each bin a small launcher, which runs the bundle's files with the code that V8 compiled before. */
export const launched: Plugin = {
  name: "launched",

  // A script that comes from V8's cache cannot use import(), so the launcher lends it a function that does.
  renderChunk: {
    filter: { code: /^#!|\bimport\(/ },
    handler(code) {
      const starts: number[] = [];
      new Visitor({ ImportExpression: ({ start }) => void starts.push(start) }).visit(this.parse(code));
      const parts = [0, ...starts].map((start, index) => code.slice(start, starts[index]));
      return parts.join("__").replace(/^#!.*/, "");
    },
  },

  async writeBundle({ dir = "" }, files) {
    const launcher = await rolldown({ input: join(ROOT, "scripts/build/launcher.ts"), platform: "node" });
    const { output } = await launcher.generate({ format: "cjs", strict: true }).finally(() => launcher.close());
    for (const file of Object.values(files)) {
      if (file.type !== "chunk" || !file.isEntry) continue;
      const bin = `#!/usr/bin/env node\n${output[0].code}\nlaunch(${JSON.stringify(`./${file.fileName}`)});\n`;
      writeFileSync(join(dir, `${file.name}.js`), bin, { mode: 0o755 });
    }
    writeFileSync(join(dir, "package.json"), '{ "type": "commonjs" }\n');
  },
};
