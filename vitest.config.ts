import { defineConfig } from "vitest/config";

const conditions = ["@homelab/source", "node"];
const tests = (suffix: string): string[] => [`{packages,apps}/*/{src,test}/**/*${suffix}`, `scripts/test/*${suffix}`];

export default defineConfig({
  resolve: { conditions },
  assetsInclude: ["**/*.wasm"],
  ssr: { resolve: { conditions } },
  test: {
    setupFiles: ["vitest.setup.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Many tests only wait, so no core is kept free.
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: tests(".test.ts"),
          exclude: ["**/node_modules/**", "**/*.{install,lab,seeded,contract}.test.ts"],
        },
      },
      { extends: true, test: { name: "contracts", include: tests(".contract.test.ts") } },
      // These need a package registry, to which the lab has no route.
      {
        extends: true,
        test: {
          name: "install",
          include: tests(".install.test.ts"),
          maxConcurrency: 3,
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
      // These count the seeded lab's problems, so they run before any test that plants more.
      { extends: true, test: { name: "seeded", include: tests(".seeded.test.ts"), fileParallelism: false } },
      {
        extends: true,
        test: {
          name: "lab",
          include: tests(".lab.test.ts"),
          fileParallelism: false,
          testTimeout: 240_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
