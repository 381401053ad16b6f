// Builds the package in the working directory: its exports as a library, its bins as bundles.
// At the root it bundles every package's bin into one folder, where they share their code.
import { rmSync } from "node:fs";
import { defineConfig, type RolldownOptions } from "rolldown";
import { inlineFiles } from "./scripts/build/inline-files.js";
import { launched } from "./scripts/build/launched.js";
import { leanLibraries } from "./scripts/build/lean-libraries.js";
import { notices } from "./scripts/build/notices.js";
import { binSources, manifestIn, packageDirs, ROOT } from "./scripts/workspace.js";

const manifest = manifestIn(".");
const shared: RolldownOptions = { platform: "node", transform: { target: "node20" } };

const sources = Object.values(manifest.exports ?? {}).map((entry) => entry["@homelab/source"]);

const library: RolldownOptions = {
  ...shared,
  input: Object.fromEntries(sources.map((source) => [source.replace(/^\.\/src\/|\.ts$/g, ""), source])),
  external: (id, _, isResolved) => !isResolved && !/^\.|\?inline$/.test(id),
  plugins: [inlineFiles, notices],
  output: { dir: "dist" },
};

// A bundle starts several times faster than the same modules loaded one by one.
const bins: RolldownOptions = {
  ...shared,
  input: binSources(process.cwd() === ROOT ? packageDirs() : ["."]),
  // proxmox-api is GPL-3.0, so it is never copied into a bundle.
  external: ["proxmox-api"],
  resolve: { conditionNames: ["@homelab/source", "module", "node", "default"], mainFields: ["module", "main"] },
  plugins: [inlineFiles, ...leanLibraries, launched, notices],
  output: {
    dir: "dist/bin",
    format: "cjs",
    strict: true,
    entryFileNames: "[name]-[hash].js",
    // V8 holds source that is all ASCII at one byte a character.
    minify: { codegen: { removeWhitespace: true, asciiOnly: true } },
  },
};

rmSync("dist", { recursive: true, force: true });

export default defineConfig([...(manifest.exports ? [library] : []), ...(manifest.bin ? [bins] : [])]);
