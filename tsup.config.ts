// Builds the package in the working directory: its exports as a library, its bins as bundles.
// At the root it bundles every package's bin into one folder, where they share their code.
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { defineConfig, type Options } from "tsup";
import { notices } from "./scripts/notices.js";
import { binSources, manifestIn, packageDirs, ROOT } from "./scripts/workspace.js";

const manifest = manifestIn(".");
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
  entry: Object.values(manifest.exports ?? {}).map((entry) => entry["@homelab/source"]),
  noExternal: [/\?inline$/],
  esbuildPlugins: [notices],
};

type BuildPlugin = NonNullable<Options["esbuildPlugins"]>[number];

// Core gives the SDK its other validator, so the default one, a third of the SDK's code, need not load.
const withoutAjv: BuildPlugin = {
  name: "without-ajv",
  setup: (build) =>
    build.onLoad({ filter: /@modelcontextprotocol[\\/]server[\\/]dist[\\/]shimsNode\.mjs$/ }, () => ({
      contents: `export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from "./validators/cfWorker.mjs";
        export { default as process } from "node:process";`,
    })),
};

// The client library does not say that its generated classes can be left out, and its node-fetch brings a URL parser.
const withoutUnusedKubernetesCode: BuildPlugin = {
  name: "without-unused-kubernetes-code",
  setup(build) {
    build.onResolve({ filter: /^\.\.?\// }, ({ path, resolveDir }) =>
      /client-node[\\/]dist[\\/]gen/.test(resolveDir)
        ? { path: join(resolveDir, path), sideEffects: false }
        : undefined,
    );
    build.onLoad({ filter: /whatwg-url@5.*public-api\.js$/ }, () => ({
      contents: 'export { default } from "node:url";',
    }));
  },
};

// Node 22 and later can keep compiled code between starts, but only for modules that load after it is asked to.
const withCompileCache: BuildPlugin = {
  name: "with-compile-cache",
  setup: (build) =>
    build.onLoad({ filter: /[\\/]src[\\/]bin[\\/][\w-]+\.ts$/ }, ({ path, suffix }) => {
      const launcher = `#!/usr/bin/env node
        import module from "node:module";
        const { XDG_CACHE_HOME, HOME } = process.env;
        const caches = XDG_CACHE_HOME || (HOME && HOME + "/.cache");
        if (caches) module.enableCompileCache?.(caches + "/homelab-mcp");
        await import(${JSON.stringify(`${path}?main`)});`;
      return suffix ? undefined : { contents: launcher };
    }),
};

// A bundle starts several times faster than the same modules loaded one by one.
const bins: Options = {
  ...shared,
  entry: binSources(process.cwd() === ROOT ? packageDirs() : ["."]),
  outDir: "dist/bin",
  minify: true,
  // proxmox-api is GPL-3.0, so it is never copied into a bundle.
  noExternal: [/^(?!proxmox-api)/],
  external: ["proxmox-api"],
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  esbuildPlugins: [
    notices,
    withoutAjv,
    withoutUnusedKubernetesCode,
    withCompileCache,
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

export default defineConfig([...(manifest.exports ? [library] : []), ...(manifest.bin ? [bins] : [])]);
