// Builds the root package's bins when npm packs it, or installs it from git or from a folder.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));

// pnpm runs this script too, after every install in the workspace, the one below included.
if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  // The outer command's --global and --dry-run would reach npx. Standard output is the outer command's, too.
  const env = { ...process.env, CI: "true", npm_config_global: "false", npm_config_dry_run: "false" };
  const run = (command) => execSync(command, { env, stdio: ["ignore", process.stderr, process.stderr] });
  run(`npx --yes ${packageManager} install --frozen-lockfile --filter "!@homelab/scripts" --loglevel error`);
  run("rolldown --config");
}
