import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { planIn } from "@homelab/mcp-core/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { start } from "../test/server.js";

const patiently = { timeout: 60_000, interval: 100 };

const INVENTORY = `
all:
  vars: { ansible_python_interpreter: /usr/bin/python3, db_password: canary-inventory }
  children:
    web:
      vars: { ansible_connection: local }
      hosts: { one: {}, two: {} }
  hosts:
    closed: { ansible_host: 127.0.0.1, ansible_port: 1 }
`;

const playbookOf = (tasks: string) => `- name: Site\n  hosts: web\n  gather_facts: false\n${tasks}`;

/** Debian's and conda-forge's, by version: templating was rewritten in 2.19. */
const versionIn = (folder: string) =>
  /core ([\d.]+)/.exec(
    execFileSync(join(folder, "ansible"), ["--version"], { env: { LC_ALL: "C.UTF-8" } }).toString(),
  )![1]!;
const installed = process.env.PATH!.split(delimiter).filter((folder) => existsSync(join(folder, "ansible")));
const programFolders = new Map(installed.map((folder) => [versionIn(folder), folder]));

test("the lab has an old and a new Ansible", () => {
  expect(programFolders.size).toBeGreaterThan(1);
});

describe.each([...programFolders])("ansible-core %s", (_, programFolder) => {
  async function project(files: Record<string, string>, settings = {}) {
    const folder = mkdtempSync(join(tmpdir(), "ansible-lab-"));
    onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
    const write = (name: string, text: string) => {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    };
    const all = { "inventory.yml": INVENTORY, "ansible.cfg": "[defaults]\ninventory = inventory.yml\n", ...files };
    for (const [name, text] of Object.entries(all)) write(name, text);
    const env = { SITE_PHRASE: "canary-environment" };
    const server = await start({ folder, programFolder, playbooks: ["site.yml"], ...settings }, { env });
    return { ...server, folder, write, read: (name: string) => readFileSync(join(folder, name), "utf8") };
  }

  test("inventory, ping and facts", async () => {
    const site = await project({ "group_vars/web.yml": "app_port: 8080\n" });
    const variables = await site.ask("ansible_inventory", { hosts: "one" });
    expect(variables).toMatch(/one is in web[^]*app_port: 8080\ndb_password: \[redacted\]/);
    expect(await site.ask("ansible_ping")).toMatch(
      /2 of 3 hosts answered: one, two\.\n\[closed\] unreachable: .*refused/,
    );
    expect(await site.ask("ansible_facts", { hosts: "one" })).toMatch(/one \| Debian \d/);
    expect(await site.ask("ansible_facts", { hosts: "one", search: "phrase" })).toContain(
      "env.SITE_PHRASE: [redacted]",
    );
  });

  test("an inventory or playbook that cannot be read is an error that quotes no file", async () => {
    const site = await project({ "site.yml": "- hosts: web\n  vars:\n    phrase: canary-yaml: x\n" });
    const error = await site.fail("ansible_playbook", { name: "site" });
    expect(error).toContain("site.yml:3");
    expect(error).not.toContain("canary-");
    const missing = await project({}, { inventory: ["absent.yml"] });
    expect(await missing.fail("ansible_inventory")).toContain("No inventory was parsed");
  });

  test.each([
    [
      "hosts.yml",
      "all:\n  vars:\n    phrase: canary-yaml: x\n",
      /(?:mapping values|Colons in).*" at \S+\/hosts\.yml:3\b/,
    ],
    [
      "hosts.yml",
      "all:\n  hosts: [canary-list]\n",
      /entry for .*all.* group, requires a dictionary.* at \S+\/hosts\.yml/,
    ],
    ["hosts.yml", "plugin: no.such.thing\n", /unknown plugin 'no\.such\.thing'" at \S+\/hosts\.yml/],
    ["hosts", "[web]\none\ntwo canary-ini\n", /: "Expected key=value host variable assignment" at \S+\/hosts\b/],
    ["hosts.ini", "[web]\none phrase='canary-open\n", /: "Error parsing host definition: No closing quotation" at /],
  ])("a broken inventory gives Ansible's reason and quotes no file: %s %j", async (name, text, reason) => {
    const site = await project({ [name]: text }, { inventory: [name] });
    const error = await site.fail("ansible_inventory");
    expect(error).toMatch(reason);
    expect(error).not.toContain("canary-");
  });

  test("a checked playbook shows a diff without secrets, changes nothing, and then runs", async () => {
    const tasks = `  vars_files: [locked.yml]
  roles: [app]
  tasks:
    - name: Write the login
      copy: { dest: "{{ playbook_dir }}/login.out", content: "{{ phrase }}\\n{{ db_password }}\\n{{ app_token }}\\n" }
      when: inventory_hostname == 'one'
    - name: Write a private file
      copy: { dest: "{{ playbook_dir }}/mine.out", content: canary-literal, mode: "0600" }
      run_once: true
`;
    const site = await project(
      {
        "site.yml": playbookOf(tasks),
        "ansible.cfg": "[defaults]\ninventory = inventory.yml\nvault_password_file = unlock\n",
        unlock: "open-sesame",
        "login.out": "canary-previous\n",
        "roles/app/defaults/main.yml": "app_token: canary-role\n",
        "roles/app/tasks/main.yml": `- name: Write the version
  copy: { dest: "{{ playbook_dir }}/{{ inventory_hostname }}.out", content: "version {{ version }}\\n" }`,
      },
      { safeToCheck: ["site.yml"], variables: ["version"] },
    );
    const env = { PATH: process.env.PATH, HOME: site.folder, LC_ALL: "C.UTF-8" };
    const encrypt = ["encrypt_string", "--name=phrase", "canary-vault"];
    site.write(
      "locked.yml",
      execFileSync("ansible-vault", encrypt, { cwd: site.folder, env, stdio: "pipe" }).toString(),
    );

    const preview = await site.ask("ansible_playbook", { name: "site", variables: { version: "1.10" } });
    expect(preview).toMatch(/Play Site on one, two\n +3 tasks: app : Write the version, Write the login/);
    expect(preview).toMatch(/\+ version 1\.10[^]*- \[redacted\]\n.*\+ \[redacted\][^]*1 line hidden/);
    expect(preview).not.toContain("canary-");
    expect(existsSync(join(site.folder, "one.out"))).toBe(false);
    expect(await site.ask("ansible_confirm", planIn(preview))).toMatch(/2 changed[^]*one \| 3 \| 3.*\ntwo \| 1 \| 1/);
    expect(site.read("two.out")).toBe("version 1.10\n");
  });

  test("an unmarked playbook's preview runs no task, and a changed role refuses the plan", async () => {
    const task = (name: string) =>
      `- name: Touch\n  command: touch {{ playbook_dir }}/${name}\n  check_mode: false\n  tags: [touch]`;
    const site = await project({ "site.yml": playbookOf("  roles: [app]"), "roles/app/tasks/main.yml": task("ran") });
    const preview = await site.ask("ansible_playbook", { name: "site", hosts: "two", tags: ["touch"] });
    expect(planIn(preview).summary).toBe("Run site.yml on two with tags touch");
    site.write("roles/app/tasks/main.yml", task("run"));
    expect(await site.fail("ansible_confirm", planIn(preview))).toContain("the target has changed");
    expect(["ran", "run"].filter((name) => existsSync(join(site.folder, name)))).toEqual([]);
  });

  test("a module's arguments stay text, and the project's variables apply", async () => {
    const site = await project(
      { "host_vars/closed.yml": "ansible_connection: local\n" },
      { modules: ["copy"], readOnlyModules: ["slurp"] },
    );
    const content = "{{ 6 * 7 }} {{ lookup('env', 'HOME') }} {% if 1 %}yes{% endif %}\npassword: canary-file\n";
    const dest = join(site.folder, "--help");
    await site.change("ansible_module", { name: "copy", hosts: "closed", args: { dest, content, mode: "0644" } });
    expect(site.read("--help")).toBe(content);
    const shown = await site.ask("ansible_read", { name: "slurp", hosts: "one", args: { src: dest } });
    expect(shown).toMatch(/\{\{ 6 \* 7 \}\}.*\n.*password: \[redacted\]/);
  });

  test("a failure after 5 MB of output gives its last line", async () => {
    const tasks = `  tasks:
    - { name: Report, debug: { msg: "using {{ db_password }}" } }
    - name: Migrate
      shell: yes a line of noise | head -c 5000000; echo; echo the table is locked; exit 3
      when: inventory_hostname == 'two'`;
    const site = await project({ "report.yml": playbookOf(tasks) }, { readOnlyPlaybooks: ["report.yml"] });
    const answer = await site.ask("ansible_read", { name: "report" });
    expect(answer).toMatch(
      /1 failed\.\n\[two\] failed at "Migrate": "exit 3: the table is locked"[^]*using \[redacted\]/,
    );
    expect(answer.length).toBeLessThan(500);
  });

  test("cancelling ends Ansible and the task that it runs", async () => {
    const tasks = "  tasks:\n    - shell: echo $$ >{{ playbook_dir }}/pid; exec sleep 600";
    const site = await project({ "slow.yml": playbookOf(tasks) }, { readOnlyPlaybooks: ["slow.yml"] });
    const cancel = new AbortController();
    const request = { name: "ansible_read", arguments: { name: "slow", hosts: "one" } };
    const call = site.client.callTool(request, { signal: cancel.signal });
    await expect.poll(() => site.read("pid"), patiently).toMatch(/\d+\n/);
    cancel.abort();
    await expect(call).rejects.toThrow(/abort/i);
    const isOurs = (line: string) =>
      line.includes(site.folder) || line.trim().startsWith(`${site.read("pid").trim()} sleep`);
    const left = () => execFileSync("ps", ["-ww", "-eo", "pid,args"]).toString().split("\n").filter(isOurs);
    await expect.poll(left, patiently).toEqual([]);
  });
});
