import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { plugins } from "@homelab/mcp";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../../..");
const inEach = (folder: string, file: string) =>
  readdirSync(join(ROOT, folder)).map((name) => join(folder, name, file));
const PAGES = [
  "README.md",
  ...inEach("docs", ""),
  ...inEach("packages", "README.md"),
  ...inEach("apps", "README.md"),
].filter((page) => page.endsWith(".md") && existsSync(join(ROOT, page)));
const textOf = (page: string) => readFileSync(join(ROOT, page), "utf8");

const bins = mkdtempSync(join(tmpdir(), "bins-"));
symlinkSync(join(ROOT, "apps/homelab/dist/bin/homelab-mcp.js"), join(bins, "homelab-mcp"));
for (const { id } of plugins) symlinkSync(join(ROOT, `packages/${id}/dist/bin/mcp-${id}.js`), join(bins, `mcp-${id}`));

/** Lines of shell blocks that read something with one of our bins. Installing and serving have tests of their own. */
const COMMANDS = PAGES.flatMap((page) =>
  [...textOf(page).matchAll(/```(?:sh|console)\n([^]*?)```/g)]
    .flatMap(([, block]) => block!.replaceAll("\\\n", " ").split("\n"))
    .map((line) =>
      line
        .replace(/^\$ /, "")
        .replace(/\s+# .*/, "")
        .replace(/npx (?:-y )?@homelab\/mcp(?= )/, "homelab-mcp")
        .replace(/npx (?:-y )?@homelab\//, ""),
    )
    .filter(
      (line) =>
        /^(?:\w+=\S+ +)*(?:homelab-mcp|mcp-[\w-]+) (?:--demo )?(?:status|call|tools|audit)\b/.test(line) &&
        !line.includes("--demo-data"),
    )
    .map((line) => [line.includes("--demo") ? line : `${line} --demo`, page] as const),
);

test("the docs hold commands to run", () => {
  expect(COMMANDS.length).toBeGreaterThan(plugins.length);
});

test.concurrent.for(COMMANDS)("%s works as %s says", async ([command]) => {
  const { KUBECONFIG, DOCKER_HOST } = process.env;
  const env = { KUBECONFIG, DOCKER_HOST, HOME: bins, PATH: [bins, dirname(process.execPath)].join(delimiter) };
  const { stdout } = await promisify(execFile)("/bin/sh", ["-c", command], { env, cwd: bins });
  expect(stdout).not.toBe("");
});

test("every relative link leads to a file", () => {
  const links = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => join(dirname(page), target!)),
  );
  expect(links.filter((link) => !existsSync(join(ROOT, link)))).toEqual([]);
});
