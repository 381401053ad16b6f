import type { CheckContext, Checkup } from "@homelab/mcp-core";
import type { Ansible } from "./client.js";

export async function run({ client }: CheckContext<Ansible>): Promise<Checkup> {
  const [hosts, printed] = await Promise.all([
    client.recentHosts(),
    client.succeed("ansible-inventory", ["--version"]).catch(() => ""),
  ]);
  const empty = "The inventory has no hosts. Set inventory, or name one in the folder's ansible.cfg.";
  return { version: /\[(core [^\]]+)\]/.exec(printed)?.[1], failures: hosts.length === 0 ? [empty] : [] };
}
