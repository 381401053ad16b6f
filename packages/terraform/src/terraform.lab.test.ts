import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { planIn } from "@homelab/mcp-core/testing";
import { describe, expect, test } from "vitest";
import { start, temporaryFolder } from "../test/server.js";

const patiently = { timeout: 60_000, interval: 100 };

const app = ({ size = 1, generation = 1 } = {}) => `
variable "phrase" {
  default   = "canary-phrase"
  sensitive = true
}
resource "terraform_data" "app" {
  input            = { size = ${size}, greeting = var.phrase, db_password = "canary-unmarked-${size}" }
  triggers_replace = ${generation}
}
output "phrase" {
  value     = var.phrase
  sensitive = true
}
output "copy" { value = nonsensitive(var.phrase) }
output "size" { value = ${size} }
`;

const running = (command: string) => `
resource "terraform_data" "first" {}
resource "terraform_data" "job" {
  depends_on = [terraform_data.first]
  provisioner "local-exec" { command = ${JSON.stringify(command)} }
}`;

describe.each(["terraform", "tofu"])("%s", (program) => {
  async function project(configuration: string, { isApplied = true } = {}) {
    const root = temporaryFolder();
    const folder = join(root, "site");
    mkdirSync(folder);
    const write = (text: string) => writeFileSync(join(folder, "main.tf"), text);
    const env = { PATH: process.env.PATH, HOME: root, CHECKPOINT_DISABLE: "1" };
    const byHand = (...args: string[]) => execFileSync(program, args, { cwd: folder, env, stdio: "pipe" });
    const applyByHand = () => byHand("apply", "-auto-approve");
    write(configuration);
    if (isApplied) applyByHand();
    const files = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
    return { ...(await start({ folders: [folder], program })), folder, write, byHand, applyByHand, files };
  }

  test("reads show no secret and write nothing", async () => {
    const site = await project(app());
    site.write(app({ size: 2 }));
    const before = site.files();
    const [state, outputs, plan, drift] = [
      await site.ask("terraform_state", { name: "app" }),
      await site.ask("terraform_outputs"),
      await site.ask("terraform_plan"),
      await site.ask("terraform_drift"),
    ];
    expect(state).toContain("output.greeting: [redacted]");
    expect(outputs).toBe("site has 3 outputs.\ncopy: [redacted]\nphrase: [redacted]\nsize: 1");
    expect(plan).toMatch(/^site: 1 to update\.[^]*db_password changes[^]*input.size: 1 → 2[^]*outputs\n +size: 1 → 2/);
    expect(drift).toContain("no drift");
    expect(state + plan).not.toContain("canary-");
    expect(site.files()).toEqual(before);
    expect(site.planFiles()).toEqual([]);
  });

  test("a file that was removed by hand is drift, and the state still has it afterwards", async () => {
    const file = `terraform {
  required_providers {
    local = { source = "registry.terraform.io/hashicorp/local" }
  }
}
resource "local_file" "motd" {
  filename = "motd"
  content  = "canary-content"
}`;
    const site = await project(file, { isApplied: false });
    expect(await site.fail("terraform_plan")).toContain(`must run \`${program} init\``);
    const plugins = process.env.PATH!.split(delimiter).map((folder) => join(folder, "../plugins"));
    site.byHand("init", `-plugin-dir=${plugins.find((path) => existsSync(join(path, "registry.terraform.io")))}`);
    expect((await site.change("terraform_apply")).preview).not.toContain("canary-");
    expect(await site.ask("terraform_drift")).toContain("no drift");
    rmSync(join(site.folder, "motd"));
    expect(await site.ask("terraform_drift")).toMatch(/1 resource changed outside Terraform.*\ngone local_file.motd/);
    expect(await site.ask("terraform_state", { name: "motd" })).toContain("content: [redacted]");
  });

  test("the approved plan is applied, although the configuration changed after it", async () => {
    const site = await project(app(), { isApplied: false });
    const preview = await site.ask("terraform_apply");
    expect(preview).toMatch(/risk: disruptive[^]*create terraform_data.app/);
    expect(preview).not.toContain("canary-");
    expect(site.files()).toHaveLength(1);
    expect(statSync(site.planFiles()[0]!).mode & 0o777).toBe(0o600);
    site.write(app({ size: 9 }));
    expect(await site.ask("terraform_confirm", planIn(preview))).toContain("create terraform_data.app");
    expect(await site.ask("terraform_outputs")).toContain("size: 1");
    expect(site.planFiles()).toEqual([]);
  });

  test("a replacement is irreversible, and is refused once someone else has applied", async () => {
    const site = await project(app());
    site.write(app({ generation: 2 }));
    const preview = await site.ask("terraform_apply");
    expect(preview).toMatch(/risk: irreversible[^]*replace terraform_data.app \(forced by triggers_replace\)/);
    site.applyByHand();
    expect(await site.fail("terraform_confirm", planIn(preview))).toContain("the target has changed");
    site.write("");
    expect((await site.change("terraform_apply")).result).toMatch(/delete terraform_data.app\nThis cannot be undone/);
  });

  test("a failure after 5 MB of output gives its last line and what was done", async () => {
    const noisy = "yes $(seq -s. 200) | head -c 5000000; echo; echo the pool is $(echo full); exit 3";
    const site = await project(running(noisy), { isApplied: false });
    const result = await site.fail("terraform_confirm", planIn(await site.ask("terraform_apply")));
    expect(result).toMatch(/terraform_data.job at main.tf:\d+: .*the pool is full[^]*create terraform_data.first/);
    expect(await site.ask("terraform_state")).toContain("terraform_data.job | tainted");
  });

  test("a mistake is placed, and a folder that needs init says so", async () => {
    const site = await project('\noutput "a" { value = var.missing }', { isApplied: false });
    expect(await site.fail("terraform_apply")).toMatch(/main.tf:2: "Reference to undeclared input variable/);
    site.write('module "vm" { source = "./vm" }');
    expect(await site.fail("terraform_plan")).toContain(`must run \`${program} init\``);
    expect(site.planFiles()).toEqual([]);
  });

  test("cancelling ends a plan that hangs, and removes its file", async () => {
    // Reading a pipe that nobody writes to never ends.
    const site = await project('output "a" { value = file("pipe") }', { isApplied: false });
    execFileSync("mkfifo", [join(site.folder, "pipe")]);
    const cancel = new AbortController();
    const call = site.client.callTool({ name: "terraform_plan", arguments: {} }, { signal: cancel.signal });
    const planning = () => execFileSync("ps", ["-ww", "-eo", "args"]).toString().includes(site.stateDir);
    await expect.poll(planning, patiently).toBe(true);
    const [file] = site.planFiles();
    cancel.abort();
    await expect(call).rejects.toThrow(/abort/i);
    await expect.poll(() => planning() || existsSync(file!), patiently).toBe(false);
  });
});
