import { definePlugin, toolsFor } from "@homelab/mcp-core";
import { planIn } from "@homelab/mcp-core/testing";
import { expect, test } from "vitest";
import * as z from "zod";
import { startStandIn } from "../test/server.js";
import { demoProject } from "./demo/project.js";
import { connectionOf, inventorySchema, matchHosts } from "./inventory.js";

test("the inventory is a tool and a resource, and hides its variables", async () => {
  const server = await startStandIn();
  expect(await server.ask("ansible_inventory")).toMatchInlineSnapshot(`
    "Hosts in the inventory: 8.
    host | address | groups
    pve1 | 192.0.2.11 | servers, proxmox
    pve2 | 192.0.2.12 | servers, proxmox
    k3s-1 | 192.0.2.21 | servers, k3s
    k3s-2 | 192.0.2.22 | servers, k3s
    k3s-3 | 192.0.2.23 | servers, k3s
    dockerbox | 192.0.2.30 | servers, docker
    nas | 192.0.2.40 | servers, storage
    router | 192.0.2.1 | network"
  `);
  expect(await server.ask("ansible_inventory", { hosts: "nas" })).toMatchInlineSnapshot(`
    "nas is in servers, storage.
    Variables:
    ansible_host: nas (192.0.2.40)
    ansible_user: admin
    ansible_become_password: [redacted]
    mail_login: [redacted]
    ups_community: [redacted]
    timezone: Europe/Berlin"
  `);
  const { contents } = await server.client.readResource({ uri: "ansible://inventory" });
  expect(JSON.stringify(contents)).toContain("Hosts in the inventory: 8.");
});

const HOSTS = inventorySchema.parse({
  all: { children: ["ungrouped", "site"] },
  ungrouped: { hosts: ["fd00::1"] },
  site: { children: ["web", "db"] },
  web: { hosts: ["web1", "both"] },
  db: { hosts: ["db1", "both"] },
});

test.each([
  ["site", "web1 both db1"],
  ["web:&db", "both"],
  ["site, !web", "db1"],
  ["!site", "fd00::1"],
  ["fd00::1,d*", "fd00::1 both db1"],
  ["a*,web1", "web1"],
])("the pattern %s", async (pattern, expected) => {
  expect((await matchHosts(pattern, HOSTS)).map(({ name }) => name).join(" ")).toBe(expected);
});

test.each(["--help", "@hosts.txt", "{{ lookup('env', 'HOME') }}", "~.*", "localhost", ",", "all,!nsa"])(
  "%s is no pattern, and reaches no command line",
  async (hosts) => {
    const server = await startStandIn();
    expect(await server.fail("ansible_ping", { hosts })).toMatch(/^No host/);
    expect(server.calls.map(([command]) => command)).toEqual(["ansible-inventory"]);
  },
);

test("ping and facts name the host that is down", async () => {
  const server = await startStandIn();
  expect(await server.ask("ansible_ping", { hosts: "k3s" })).toMatchInlineSnapshot(`
    "2 of 3 hosts answered: k3s-1, k3s-2.
    [k3s-3] unreachable: "Failed to connect to the host via ssh: ssh: connect to host 192.0.2.23 port 22: No route to host""
  `);
  expect(await server.ask("ansible_facts", { hosts: "proxmox,nas" })).toMatchInlineSnapshot(`
    "Facts of 3 of 3 hosts.
    host | kernel | cpus | memory (in every row, os: Debian 12.9, arch: x86_64)
    nas | 6.1.0-28-amd64 | 4 | 16Gi
    pve1 | 6.8.12-5-pve | 16 | 64Gi
    pve2 | 6.8.12-5-pve | 8 | 32Gi"
  `);
  expect(await server.ask("ansible_facts", { hosts: "nas", search: "env" })).toMatchInlineSnapshot(`
    "Facts with "env" in their name, on 1 of 1 host.
    nas:
    env.HOME: /home/admin
    env.BACKUP_PHRASE: [redacted]"
  `);
});

test("only what is marked read-only runs as a read", async () => {
  const server = await startStandIn();
  expect(await server.ask("ansible_read")).toMatchInlineSnapshot(`
    "What the operator allows.
    With ansible_read: pending-updates.yml, stat
    With ansible_playbook: baseline.yml, upgrade.yml
    With ansible_module: service
    Variables that may be set: reboot"
  `);
  expect(await server.fail("ansible_read", { name: "upgrade" })).toContain("not marked read-only");
  expect(await server.fail("ansible_module", { name: "shell", hosts: "all" })).toContain("No allowed module");
  expect(await server.fail("ansible_playbook", { name: "../other.yml" })).toContain("No allowed playbook");
  expect(server.calls).toEqual([]);
  expect(await server.ask("ansible_read", { name: "pending-updates", hosts: "proxmox,nas" })).toMatchInlineSnapshot(`
    "pending-updates.yml ran on 3 hosts: none changed.
    Printed (quoted data):
    > [pve1, pve2] Pending:
    >   12 updates
    > [nas] Pending:
    >   3 updates"
  `);
});

test("a playbook that is safe to check has a diff, once, and ends in a recap", async () => {
  const server = await startStandIn();
  const { preview, result } = await server.change("ansible_playbook", { name: "baseline", hosts: "proxmox" });
  expect(preview.replace(/^plan: .*\n/m, "")).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on ansible; risk: disruptive.
    Play Baseline on pve1, pve2
      2 tasks: Set the time server, Configure the mail relay
    Check mode ran on 2 hosts: 2 would change. It skips tasks that cannot be checked, such as commands.
    Would change (quoted data):
    > [pve1, pve2] Set the time server
    >   /etc/chrony/chrony.conf:
    >   - pool 2.debian.pool.ntp.org
    >   + server 192.0.2.1
    > [pve1, pve2] Configure the mail relay
    >   /etc/msmtprc:
    >   - [redacted]
    >   + login [redacted]
    To apply, call ansible_confirm with these two within 10m; a person must approve it.
    summary: Run baseline.yml on pve1, pve2"
  `);
  expect(result).toMatchInlineSnapshot(`
    "baseline.yml ran on 2 hosts: 2 changed.
    host | ok | changed
    pve1 | 2 | 2
    pve2 | 2 | 2
    Changed (quoted data):
    > [pve1, pve2] Set the time server
    > [pve1, pve2] Configure the mail relay
    This cannot be undone."
  `);
  expect(server.calls.filter((args) => args.includes("--check"))).toHaveLength(1);
});

test("any other playbook is only listed, and is refused if its hosts change", async () => {
  const project = demoProject();
  const server = await startStandIn(project, { irreversible: ["upgrade.yml"] });
  const preview = await server.ask("ansible_playbook", { name: "upgrade" });
  expect(preview).toMatch(/risk: irreversible[^]*2 tasks: Upgrade packages, Reboot if needed\nNo diff/);
  project.groups.servers!.push("router");
  expect(await server.fail("ansible_confirm", planIn(preview))).toContain("the target has changed");
  expect(server.calls.filter((args) => args[0] === "ansible-playbook" && !args.includes("--list-tasks"))).toEqual([]);
});

test.each([
  [{ variables: { ansible_host: "elsewhere" } }, "No allowed variable"],
  [{ variables: { reboot: ["{{ 6 * 7 }}"] } }, "cannot hold a Jinja template"],
  [{ variables: { reboot: { "{{ 6 * 7 }}": 1 } } }, "cannot be a name"],
  [{ variables: "@vars.yml" }, "must be a JSON object"],
  [{ tags: ["--help"] }, "is not a tag"],
  [{ tags: ["tiem"] }, "Did you mean time?"],
  [{ hosts: "router" }, "No play of baseline.yml runs on"],
  [{ hosts: "storage" }, "nas is protected"],
])("%j is refused", async (args, reason) => {
  const server = await startStandIn(undefined, { protected: ["nas"] });
  expect(await server.fail("ansible_playbook", { name: "baseline", ...args })).toContain(reason);
});

test("a module's run fails if a host is unreachable", async () => {
  const server = await startStandIn();
  const preview = await server.ask("ansible_module", {
    name: "service",
    hosts: "k3s",
    args: { name: "k3s" },
    become: true,
  });
  expect(planIn(preview).summary).toBe("Run service as root on k3s-1, k3s-2, k3s-3 with name=k3s");
  expect(await server.fail("ansible_confirm", planIn(preview))).toMatchInlineSnapshot(`
    "service ran on 3 hosts: 1 unreachable, 2 changed.
    [k3s-3] unreachable: "Failed to connect to the host via ssh: ssh: connect to host 192.0.2.23 port 22: No route to host"
    Results (quoted data):
    > [k3s-1, k3s-2] changed"
  `);
});

test("a module that evaluates its arguments cannot be allowed", async () => {
  const server = await startStandIn(undefined, { readOnlyModules: ["ansible.builtin.debug"] });
  expect(await server.fail("ansible_read")).toContain("evaluates its arguments");
});

test("another plugin is handed the inventory's SSH hosts", async () => {
  const show = toolsFor<string>().readTool({
    name: "other_show",
    description: "Show.",
    input: {},
    run: async (_, { client }) => ({ summary: client }),
  });
  const other = definePlugin({
    id: "other",
    title: "Other",
    settings: z.object({}),
    detect: () => ({}),
    connect: async (_, context) =>
      JSON.stringify((await context.sshHostsOf("ansible")).find(({ name }) => name === "nas")),
    tools: [show],
  });
  const server = await startStandIn(undefined, {}, [other]);
  expect(await server.ask("lab_call", { name: "other_show" })).toMatch(
    /192\.0\.2\.40.*"user":"admin".*"servers","storage"/,
  );
});

test.each([{ ansible_connection: "local" }, { ansible_connection: "winrm" }, { ansible_host: "{{ address }}" }])(
  "a host with %j is no SSH host",
  (variables) => expect(connectionOf({ name: "a", groups: [], variables }).isSsh).toBe(false),
);
