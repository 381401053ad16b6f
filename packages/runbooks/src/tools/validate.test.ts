import { startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import { SERVICE, setUp, switches } from "../../test/lab.js";
import { runbooks } from "../index.js";
import { standalone } from "../standalone.js";

test.each([
  ["description:", "descripton:", "line 2: unknown key descripton. Did you mean description?"],
  ["contains:", "contians:", "line 8: unknown key contians. Did you mean contains?"],
  ["version: 1", "version: 2\nphases: []", "line 1: version: must be 1, the only format that this release reads."],
  ["version: 1\n", "", "line 1: version is missing."],
  ["on {{ machine }}", "on {{ machin }}", "line 6: {{ machin }} is no parameter. Did you mean machine?"],
  [
    "on {{ machine }}",
    "on {{ machine | upper }}",
    "line 6: {{ machine | upper }} is no parameter. Nothing is evaluated",
  ],
  ['"{{ machine }}"', "{{ machine }}", "line 7: put a value that starts with {{ in quotes"],
  ["undoes: stop", "undoes: stpo", "line 11: undoes: no earlier call has the id stpo. Did you mean stop?"],
  ["id: cool", "id: stop", "line 9: two steps have the id stop."],
  ["id: cool,", "id: cool, wait: 1m,", "line 9: a step has exactly one of call, check and wait."],
  ["id: cool,", "id: cool, when: failure,", "line 9: when is not for steps, only for cleanup."],
  ["contains: is off", "within: 5", "line 8: within: 5 is not a duration"],
  ["description: Which one", "type: integer, default: many", "line 4: the default of machine: expected number"],
  ["description: Which one", "pattern: '('", "line 4: Invalid regular expression"],
  ["  machine:", "  instance:\n  machine:", "line 4: a parameter cannot be named instance."],
  ["call: power_tag", "call: power_tg", "line 6: no tool is named power_tg. Did you mean power_tag?"],
  ["name: heater", "nmae: heater", "line 9: power_off has no argument nmae. Did you mean name?"],
  ["cleanup:", "steps:", "line 10: Map keys must be unique."],
  ["description: S", "description:\u00a0S", "line 2: replace the no-break space"],
  ["version: 1", "```yaml\nversion: 1", "line 1: remove the Markdown fence."],
  [SERVICE, "", "line 1: a runbook holds keys and values"],
])("%j written as %j", async (right, wrong, message) => {
  const { server, plain } = await setUp({ service: SERVICE.replace(right, wrong) });
  expect(plain(await server.fail("runbooks_validate"))).toContain(`DIR/service.yaml ${message}`);
});

test("a broken file stops no other, and never gives way to the shipped runbook of its name", async () => {
  const { server, plain } = await setUp({ service: SERVICE, "node-maintenance": "version: 1\n", list: SERVICE });
  expect(plain(await server.ask("runbooks_list"))).toMatchInlineSnapshot(`
    "4 runbooks. Your own go in DIR.
    - list is broken: DIR/list.yaml: runbooks_list is taken, so rename the file.
    - node-maintenance is broken: DIR/node-maintenance.yaml line 1: description is missing.
    - runbooks_service(machine): Service a machine.
    - runbooks_update_container(name, image?, soak?: duration): Update a Docker container safely, and roll it back if it does not stay up. Cannot run here, without docker_inspect, docker_update, docker_rollback."
  `);
  expect(await server.fail("runbooks_node_maintenance")).toContain("description is missing");
});

test("files from Windows are read, and a value is kept as typed", async () => {
  const { server, write } = await setUp({});
  const text = SERVICE.replace('"Working on {{ machine }}"', "1.10").replaceAll("\n", "\r\n");
  write("Service", Buffer.from(`\ufeff${text}`, "utf16le"));
  expect(await server.ask("runbooks_service", { machine: "pump" })).toContain('Hang up "1.10"');
});

test("alone, the server lists, shows and validates, and says that it runs nothing", async () => {
  const server = await startTestServer({ plugins: [standalone], demo: true, env: { HOMELAB_WRITES: "all" } });
  onTestFinished(() => server.close());
  expect(await server.ask("runbooks_list")).toMatchInlineSnapshot(`
    "(demo data) 2 runbooks.
    - runbooks_node_maintenance(node, vm?, matchers?, deleteEmptyDirData?: boolean, settle?: duration): Reboot a Kubernetes node safely: silence, drain, snapshot, reboot, wait, uncordon, unsilence. Cannot run here, without k8s_drain, proxmox_create_snapshot, proxmox_reboot, k8s_describe, k8s_uncordon.
    - runbooks_update_container(name, image?, soak?: duration): Update a Docker container safely, and roll it back if it does not stay up. Cannot run here, without docker_inspect, docker_update, docker_rollback.
    This server has no other system. Runbooks run in the aggregator, @homelab/mcp."
  `);
  expect(await server.ask("runbooks_overview")).toContain("2 runbooks read; this server runs none");
  expect(await server.ask("runbooks_show", { name: "update a container safely" })).toContain(
    ">     call: docker_update",
  );
  expect(await server.ask("runbooks_validate", { yaml: SERVICE })).toMatchInlineSnapshot(`
    "(demo data) No mistakes in draft.
    Not checked: the names and arguments of power_tag, power_off, power_status, power_on, power_untag, which no plugin here has"
  `);
});

test("in an aggregator with no other system, runbooks do not count as one", async () => {
  const server = await startTestServer({ plugins: [{ ...switches().plugin, detect: undefined }, runbooks] });
  onTestFinished(() => server.close());
  expect(await server.fail("lab_overview")).toContain("No system is configured");
});

test("an edit shows at once, though a file is parsed only when it changes", async () => {
  const { server, write } = await setUp();
  expect(await server.ask("runbooks_list")).toContain("Service a machine.");
  write("service", SERVICE.replace("Service a machine.", "Mend a machine."));
  expect(await server.ask("runbooks_list")).toContain("Mend a machine.");
});
