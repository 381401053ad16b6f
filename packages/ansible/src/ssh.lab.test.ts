import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { host } from "../../host/src/index.js";
import { startTestbox } from "../../host/test/testbox.js";
import { start } from "../test/server.js";
import { ansible } from "./index.js";

test("Ansible and the host tools both reach an inventory's host over SSH", async () => {
  const box = await startTestbox();
  const folder = mkdtempSync(join(tmpdir(), "ansible-lab-"));
  onTestFinished(() => box.stop().finally(() => rmSync(folder, { recursive: true })));
  // The test box's alias "off" has a closed port, so only the inventory's port can lead to it.
  const login = `ansible_host=off ansible_port=${box.port} ansible_ssh_args="-F ${box.sshConfig}"`;
  const remote = `ansible_python_interpreter=/usr/bin/python3 ansible_remote_tmp=${folder}/remote`;
  writeFileSync(join(folder, "hosts"), `outside ansible_connection=local\n[servers]\nattic ${login} ${remote}\n`);
  const systems = {
    ansible: { folder, inventory: ["hosts"] },
    host: { hostsFrom: ["ansible"], sshConfig: box.sshConfig, connectTimeout: 30 },
  };
  const server = await start({}, { plugins: [ansible, host], settings: { systems } });

  expect(await server.ask("lab_call", { name: "ansible_ping", args: { hosts: "servers" } })).toContain("1 of 1 host");
  expect(await server.ask("lab_call", { name: "host_status" })).toMatch(/^attic\b.*kernel/);
  expect(await server.fail("lab_call", { name: "host_status", args: { host: "outside" } })).toContain("No listed host");
});
