import { definePlugin, type RunProgram, type SshHost } from "@homelab/mcp-core";
import { expect, test } from "vitest";
import * as z from "zod";
import { start } from "../test/server.js";
import { host } from "./index.js";

const LISTED: SshHost[] = [
  { name: "nas", address: "192.0.2.40", user: "admin", port: 2222, keyFile: "/keys/lab", groups: ["storage"] },
  { name: "router", address: "192.0.2.1", groups: ["network"] },
];

async function startWith(settings: object, listed = LISTED) {
  const logins: string[] = [];
  const run: RunProgram = async (_, args) => {
    logins.push(args.filter((arg) => !arg.startsWith("-o")).join(" "));
    return { exitCode: 255, stdout: "", stderr: "Connection refused", isCut: false };
  };
  const source = definePlugin({
    id: "registry",
    title: "Registry",
    settings: z.object({}),
    connect: () => ({}),
    tools: [],
    facets: { sshHosts: async () => listed },
  });
  const plugin: typeof host = { ...host, connect: (values, context) => host.connect(values, { ...context, run }) };
  const server = await start({ plugins: [plugin, source], settings: { systems: { host: settings, registry: {} } } });
  return { logins, portsOf: (name: string) => server.fail("lab_call", { name: "host_ports", args: { host: name } }) };
}

test("another system's hosts are reached as it says, and only the chosen group", async () => {
  const { logins, portsOf } = await startWith({ hostsFrom: ["registry:storage"] });
  expect(await portsOf("nas")).toContain("nas is unreachable");
  expect(await portsOf("router")).toContain("No listed host");
  expect(new Set(logins)).toEqual(new Set(["-p 2222 -i /keys/lab -- admin@192.0.2.40 sh -s"]));
});

test("they are not reached unless the operator opts in", async () => {
  expect(await (await startWith({ hosts: ["pve1"] })).portsOf("nas")).toContain("No listed host");
});

test("an entry in hosts wins", async () => {
  const { logins, portsOf } = await startWith({ hosts: ["root@nas"], hostsFrom: ["registry:storage"] });
  await portsOf("nas");
  expect(new Set(logins)).toEqual(new Set(["-- root@nas sh -s"]));
});

test.each([
  [["registry:storrage"], LISTED, "Did you mean storage?"],
  [["ansible"], LISTED, "ansible is not on in this server"],
  [["registry"], [{ name: "nas", address: "-v", groups: [] }], "is not a host name"],
])("%j fails before any login", async (hostsFrom, listed, reason) => {
  const { logins, portsOf } = await startWith({ hostsFrom }, listed);
  expect(await portsOf("nas")).toContain(reason);
  expect(logins).toEqual([]);
});
