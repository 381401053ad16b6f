import { DEMO_MACHINES } from "@homelab/mcp-core/demo";

export interface DemoResource {
  type: string;
  values: Record<string, unknown>;
  sensitive_values?: unknown;
}

/** Resources by address. */
export type Resources = Record<string, DemoResource>;

/** The three views that Terraform compares. */
export interface World {
  declared: Resources;
  state: Resources;
  real: Resources;
  outputs: Record<string, { sensitive: boolean; value: unknown }>;
  serial: number;
}

const VM = "proxmox_virtual_environment_vm";
const JOIN_TOKEN = "canary-k3s-join-7e21";
const NODES = [DEMO_MACHINES["k3s-1"], DEMO_MACHINES["k3s-2"], DEMO_MACHINES["k3s-3"]];

/** The k3s VMs. k3s-2 was given more memory by hand, which the next apply would take back. */
export function demoWorld(): World {
  return {
    declared: cluster({ "k3s-2": 12 }),
    state: cluster({ "k3s-2": 12 }),
    real: cluster({}),
    outputs: {
      join_token: { sensitive: true, value: JOIN_TOKEN },
      nodes: { sensitive: false, value: Object.fromEntries(NODES.map(({ name, ip }) => [name, ip])) },
    },
    serial: 41,
  };
}

function cluster(otherMemory: Record<string, number>): Resources {
  const guests = NODES.map(({ name, ip, cores, memoryGi, guest }): [string, DemoResource] => [
    `${VM}.k3s["${name}"]`,
    {
      type: VM,
      values: {
        id: String(guest?.id),
        vm_id: guest?.id,
        name,
        node_name: guest?.on,
        cpu: [{ cores }],
        memory: [{ dedicated: (otherMemory[name] ?? memoryGi) * 1024 }],
        disk: [{ interface: "scsi0", datastore_id: guest?.pool }],
        initialization: [
          {
            ip_config: [{ ipv4: [{ address: `${ip}/24` }] }],
            user_account: [{ username: "k3s", password: "canary-vm-login-3c8a" }],
          },
        ],
      },
      sensitive_values: { initialization: [{ user_account: [{ password: true }] }] },
    },
  ]);
  // The provider does not mark a snippet's text, whatever it holds.
  const data = `#cloud-config\nruncmd:\n  - join-cluster ${JOIN_TOKEN} canary-registry-login\n`;
  const snippet = {
    type: "proxmox_virtual_environment_file",
    values: { id: "local:snippets/k3s.yaml", node_name: "pve1", source_raw: [{ file_name: "k3s.yaml", data }] },
  };
  return { ...Object.fromEntries(guests), "proxmox_virtual_environment_file.cloud_init": snippet };
}
