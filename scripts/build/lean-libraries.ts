// What the bins leave out of their libraries, for the sake of start-up time and memory.
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Plugin } from "rolldown";

// Core gives the SDK its other validator, so the default one, a third of the SDK's code, need not load.
const withoutAjv: Plugin = {
  name: "without-ajv",
  load: {
    filter: { id: /@modelcontextprotocol[\\/]server[\\/]dist[\\/]shimsNode\.mjs$/ },
    handler:
      () => `export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from "./validators/cfWorker.mjs";
      export { default as process } from "node:process";`,
  },
};

// The client library does not say that its generated classes can be left out.
const withoutGeneratedKubernetesCode: Plugin = {
  name: "without-generated-kubernetes-code",
  transform: { filter: { id: /client-node[\\/]dist[\\/]gen/ }, handler: () => ({ moduleSideEffects: false }) },
};

// That library's node-fetch brings a URL parser of its own.
const withNodesUrl: Plugin = {
  name: "with-nodes-url",
  load: { filter: { id: /whatwg-url@5.*public-api\.js$/ }, handler: () => 'module.exports = require("node:url");' },
};

// Of yaml's two builds, only the one for browsers can have its unused parts left out.
const withYamlAsModules: Plugin = {
  name: "with-yaml-as-modules",
  resolveId: {
    filter: { id: /^yaml$/ },
    handler: (_, importer = "") => join(createRequire(importer).resolve("yaml/package.json"), "../browser/index.js"),
  },
};

export const leanLibraries: Plugin[] = [withoutAjv, withoutGeneratedKubernetesCode, withNodesUrl, withYamlAsModules];
