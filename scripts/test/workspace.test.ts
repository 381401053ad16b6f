import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import server from "../../server.json";
import { manifestIn, packageDirs, ROOT } from "../workspace.js";

const root = manifestIn(ROOT);
const manifests = packageDirs().map(manifestIn);
const read = (path: string) => readFileSync(join(ROOT, path), "utf8");

test("every package, server.json and the changelog have the root's version", () => {
  expect([...manifests, server, ...server.packages].filter(({ version }) => version !== root.version)).toEqual([]);
  expect(/^## (\S+)/m.exec(read("CHANGELOG.md"))?.[1]).toBe(root.version);
});

test("the root package has every package's bin", () => {
  expect(root.bin).toEqual(Object.assign({}, ...manifests.map(({ bin }) => bin)));
});

test.each(manifests)("$name is public, and ships the source that its exports name", (manifest) => {
  expect(manifest).toMatchObject({
    license: "MIT",
    engines: Reflect.get(root, "engines"),
    files: expect.arrayContaining(["dist", "src", "!src/**/*.test.ts"]),
    publishConfig: { access: "public" },
  });
});

test("the table in docs/plugins.md lists exactly what core exports", () => {
  const entries = Object.values(manifestIn(join(ROOT, "packages/core")).exports!);
  const source = entries.map((entry) => read(join("packages/core", entry["@homelab/source"]))).join("\n");
  expect(source).not.toMatch(/^export (?!(type )?\{)/m);
  const exported = [...source.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(([, names]) =>
    names!.match(/\w+(?=\s*(?:,|$))/g),
  );
  const table = read("docs/plugins.md").split("## Exports")[1]!;
  expect(table.match(/(?<=`)\w+(?=`)/g)!.sort()).toEqual(exported.sort());
});

test("the TypeScript in docs/plugins.md is the example's own", () => {
  const example = read("examples/pihole/src/index.ts") + read("examples/pihole/src/tools.ts");
  const blocks = read("docs/plugins.md").match(/(?<=```ts\n).*?(?=```)/gs)!;
  expect(blocks).toHaveLength(2);
  for (const block of blocks) expect(example).toContain(block);
});
