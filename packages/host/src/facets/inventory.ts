import type { Entity, NamedAddress } from "@homelab/mcp-core";
import { gather, type Hosts } from "../client.js";
import type { Machine } from "../machine.js";
import { loadedUnits, shortName } from "../system/units.js";
import { isConnectionFailure } from "../shell/ssh.js";

const DOWN_STATES = ["failed", "auto-restart"];

export async function inventory(client: Hosts): Promise<Entity[]> {
  const { results, failures } = await gather(client.machines, async (machine) => {
    const [seen] = await Promise.all([machine.ask({ loadedUnits }), machine.identity()]);
    // Of a host's hundreds of units, only those that are down or that the operator named are worth knowing.
    const named = [...machine.allowed("services"), ...machine.allowed("restartable")];
    const units = seen.loadedUnits.units.filter(
      ({ name, state }) => DOWN_STATES.includes(state) || named.includes(name) || named.includes(shortName(name)),
    );
    return [machineEntity(client, machine, "up"), ...units.map((unit) => unitEntity(client, machine, unit))];
  });
  return [
    ...results.flatMap(({ value }) => value),
    ...failures.map(({ machine, error }) =>
      machineEntity(client, machine, isConnectionFailure(error) ? "unreachable" : "unknown"),
    ),
  ];
}

function machineEntity(client: Hosts, machine: Machine, state: string): Entity {
  const { ref: _, ...identity } = machine.keys();
  return {
    ref: machine.ref,
    kind: "host",
    name: machine.name,
    state,
    isDown: state === "unreachable",
    layer: "os",
    identity,
    next: client.call("host_status", machine),
  };
}

function unitEntity(client: Hosts, machine: Machine, { name, state }: { name: string; state: string }): Entity {
  return {
    ref: machine.unitRef(name),
    kind: "unit",
    name: shortName(name),
    namespace: machine.name,
    state,
    isDown: DOWN_STATES.includes(state),
    needs: [{ relation: "runs on", to: { ref: machine.ref } }],
    next: client.call("host_services", machine, { name: shortName(name) }),
  };
}

export async function addresses(client: Hosts): Promise<NamedAddress[]> {
  const { results } = await gather(client.machines, (machine) => machine.identity());
  return results.flatMap(({ machine, value }) => {
    const name = machine.isLocal ? (value.hostname ?? machine.name) : machine.name;
    return value.ips.map((address) => ({ address, name }));
  });
}
