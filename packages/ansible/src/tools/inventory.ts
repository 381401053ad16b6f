import { type Answer, clip, list, type Resource, toolsFor } from "@homelab/mcp-core";
import type { Ansible } from "../client.js";
import { connectionOf, type Host } from "../inventory.js";
import { hostsArgument } from "../requests.js";
import { leavesOf, shownVariable } from "../secrets.js";

const { readTool } = toolsFor<Ansible>();

export const inventory = readTool({
  name: "ansible_inventory",
  description: "Hosts with their addresses and groups; for one host, its variables too.",
  keywords: "machines servers group members hostvars list",
  input: { hosts: hostsArgument.optional() },
  async run({ hosts: pattern }, { client }) {
    const hosts = await client.hosts(pattern);
    return pattern && hosts.length === 1 ? describe(hosts[0] as Host) : listHosts(hosts);
  },
});

export const inventoryResource: Resource<Ansible> = {
  uri: "ansible://inventory",
  name: "Ansible inventory",
  description: "Every host with its address and groups.",
  read: async ({ client }) => listHosts(await client.hosts()),
};

function listHosts(hosts: Host[]): Answer {
  return list(
    "hosts in the inventory",
    hosts,
    (host) => {
      const { name, address, port } = connectionOf(host);
      return {
        host: clip(name),
        address: address === name ? undefined : address,
        port,
        groups: host.groups.join(", "),
      };
    },
    { group: { by: "group", of: ({ groups }) => groups.at(-1) ?? "ungrouped" } },
  );
}

function describe({ name, groups, variables }: Host): Answer {
  return {
    summary: `${clip(name)} is in ${groups.join(", ") || "no group"}.`,
    sections: [{ title: "Variables", lines: leavesOf(variables).map((leaf) => `${leaf[0]}: ${shownVariable(leaf)}`) }],
  };
}
