import { DEMO_MACHINES, type DemoMachine } from "@homelab/mcp-core/demo";

export interface DemoTask {
  name: string;
  module: string;
  tag?: string;
  /** What it changes on its first run. */
  diff?: { path: string; lines: string[] };
  data?(machine: DemoMachine): object;
}

export interface Project {
  groups: Record<string, string[]>;
  playbooks: Record<string, { name: string; hosts: string; tasks: DemoTask[] }>;
}

export const MACHINES: Record<string, DemoMachine> = DEMO_MACHINES;
/** Its VM is paused. */
export const UNREACHABLE = "k3s-3";
export const RELAY_LOGIN = "canary-mail-relay-61d0";

export function demoProject(): Project {
  const servers = Object.keys(MACHINES).filter((name) => name !== "router");
  const timeServer = { path: "/etc/chrony/chrony.conf", lines: ["-pool 2.debian.pool.ntp.org", "+server 192.0.2.1"] };
  const relay = { path: "/etc/msmtprc", lines: ["-login canary-old-relay", `+login ${RELAY_LOGIN}`] };
  const pending = ({ cores }: DemoMachine): object => ({ msg: cores > 4 ? "12 updates" : "3 updates" });
  return {
    groups: {
      servers,
      proxmox: ["pve1", "pve2"],
      k3s: ["k3s-1", "k3s-2", "k3s-3"],
      docker: ["dockerbox"],
      storage: ["nas"],
      network: ["router"],
    },
    playbooks: {
      "baseline.yml": {
        name: "Baseline",
        hosts: "servers",
        tasks: [
          { name: "Set the time server", module: "lineinfile", tag: "time", diff: timeServer },
          { name: "Configure the mail relay", module: "template", tag: "mail", diff: relay },
        ],
      },
      "upgrade.yml": {
        name: "Upgrade",
        hosts: "servers",
        tasks: [
          { name: "Upgrade packages", module: "apt", diff: { path: "", lines: [] } },
          { name: "Reboot if needed", module: "reboot" },
        ],
      },
      "pending-updates.yml": {
        name: "Pending updates",
        hosts: "servers",
        tasks: [{ name: "Pending", module: "debug", data: pending }],
      },
    },
  };
}

export function variablesOf({ ip }: DemoMachine): object {
  return {
    ansible_host: ip,
    ansible_user: "admin",
    ansible_become_password: "canary-become-2b7c",
    mail_login: { __ansible_vault: "$ANSIBLE_VAULT;1.1;AES256\n6331" },
    ups_community: "canary-snmp-88aa",
    timezone: "Europe/Berlin",
  };
}

export function factsOf({ name, cores, memoryGi, guest, ip }: DemoMachine): object {
  return {
    ansible_distribution: "Debian",
    ansible_distribution_version: "12.9",
    ansible_kernel: name.startsWith("pve") ? "6.8.12-5-pve" : "6.1.0-28-amd64",
    ansible_architecture: "x86_64",
    ansible_processor_vcpus: cores,
    ansible_memtotal_mb: memoryGi * 1024,
    ansible_virtualization_role: guest ? "guest" : "host",
    ansible_virtualization_type: "kvm",
    ansible_default_ipv4: { address: ip, gateway: DEMO_MACHINES.router.ip },
    ansible_env: { HOME: "/home/admin", BACKUP_PHRASE: "canary-env-fact-0c4e" },
  };
}
