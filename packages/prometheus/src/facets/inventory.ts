import { callOf, type Entity, groupBy, type NamedAddress, type ToolContext } from "@homelab/mcp-core";
import { addressOf } from "@homelab/prometheus-model";
import type { Prometheus } from "../client.js";
import { byInstance, machinesOf } from "../machines.js";

/** What boards without a real identifier report. */
const PLACEHOLDER_UUID = /^(?:[0-]+|[f-]+|03000200-0400-0500-0006-000700080009)$/i;

export async function inventory({ client }: ToolContext<Prometheus>): Promise<Entity[]> {
  const [machines, boards] = await Promise.all([
    machinesOf(client),
    client.readings("last_over_time(node_dmi_info[1d])").then(byInstance),
  ]);
  // Containers show their host's board, so a UUID that several report identifies none of them.
  const byUuid = groupBy(machines, ({ instance }) => boards.get(instance)?.labels.product_uuid);
  return machines.map(({ instance, name, hostName, isReporting }) => {
    const { ip, host, endpoint } = addressOf(instance);
    const uuid = boards.get(instance)?.labels.product_uuid;
    const isOwnUuid = uuid && !PLACEHOLDER_UUID.test(uuid) && byUuid.get(uuid)?.length === 1;
    return {
      ref: `prometheus:machine/${instance}`,
      kind: "machine",
      name,
      // A silent exporter does not prove that the machine is down.
      state: isReporting ? "reporting" : "not reporting",
      layer: "os",
      identity: { uuid: isOwnUuid ? uuid : undefined, endpoint, ip, host: [hostName, host] },
      next: callOf("prometheus_hosts", { name }),
    };
  });
}

export async function addresses({ client }: ToolContext<Prometheus>): Promise<NamedAddress[]> {
  const [machines, targets] = await Promise.all([machinesOf(client), client.readings("up")]);
  const names = new Map<string | undefined, string>();
  for (const [job, members] of groupBy(targets, ({ labels }) => labels.job)) {
    if (job && members.length === 1) names.set(addressOf(members[0]?.labels.instance).endpoint, job);
  }
  for (const { instance, hostName } of machines) {
    const { ip, endpoint } = addressOf(instance);
    if (hostName) names.set(endpoint, hostName).set(ip, hostName);
  }
  return [...names].flatMap(([address, name]) => (address && /^[\d.:]+$/.test(address) ? { address, name } : []));
}
