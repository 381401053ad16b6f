// Builds the package in the working directory: its exports as a library, its bins as bundles.
import { readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { defineConfig, type Options } from "tsup";

interface Manifest {
  exports: Record<string, { "@homelab/source": string }>;
  bin?: Record<string, string>;
}

const manifest: Manifest = JSON.parse(readFileSync("package.json", "utf8"));
const shared: Options = {
  format: "esm",
  target: "node20",
  splitting: true,
  silent: true,
  // The chart renderer and its font are imported with ?inline.
  loader: { ".wasm": "dataurl", ".woff2": "dataurl" },
};

const library: Options = {
  ...shared,
  entry: Object.values(manifest.exports).map((entry) => entry["@homelab/source"]),
  noExternal: [/\?inline$/],
};

// A bundle starts several times faster than the same modules loaded one by one.
const bins: Options = {
  ...shared,
  entry: Object.keys(manifest.bin ?? {}).map((name) => `src/bin/${name}.ts`),
  outDir: "dist/bin",
  minify: true,
  // proxmox-api is GPL-3.0, so it is never copied into a bundle.
  noExternal: [/^(?!proxmox-api)/],
  external: ["proxmox-api"],
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: { js: 'import{createRequire as __require}from"node:module";const require=__require(import.meta.url);' },
  esbuildPlugins: [
    {
      // In a bundle, import() of yaml's CommonJS build would have no named exports.
      name: "yaml-as-esm",
      setup: (build) =>
        build.onResolve({ filter: /^yaml$/ }, ({ importer }) => ({
          path: join(createRequire(importer).resolve("yaml/package.json"), "../browser/index.js"),
        })),
    },
  ],
  esbuildOptions(options) {
    options.conditions = ["@homelab/source", "module"];
  },
};

rmSync("dist", { recursive: true, force: true });

export default defineConfig(manifest.bin ? [library, bins] : [library]);
