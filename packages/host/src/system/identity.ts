import { type Probe, tagged } from "../shell/script.js";

export interface MachineIdentity {
  hostname?: string;
  uuid?: string;
  macs: string[];
  ips: string[];
}

/** A shell test. A container sees its host's firmware and disks, which are not its own. */
export const IN_CONTAINER = "{ [ -e /run/systemd/container ] || [ -e /.dockerenv ] || [ -e /run/.containerenv ]; }";

/** Made by container engines, cluster networks and hypervisors: their addresses repeat or belong to guests. */
const VIRTUAL =
  /^(?:lo$|veth|tap|vnet|virbr|fw(?:br|pr|ln)|docker|cni|flannel|cali|cilium|lxc|kube-|nodelocaldns|tunl|vxlan|dummy)/;
/** What board makers leave in place of a serial number. */
const PLACEHOLDER_UUID = /^(?:[0-]+|[f-]+|03000200-0400-0500-0006-000700080009)$/i;

export const identity: Probe<MachineIdentity> = {
  script: `echo "hostname $(uname -n)"
${IN_CONTAINER} || echo "uuid $(cat /sys/class/dmi/id/product_uuid)"
ip -o link | sed 's/^/link /'
ip -o addr | sed 's/^/addr /'
ls -d /sys/class/net/*/bridge | sed 's/^/bridge /'`,
  read({ lines }) {
    const bridges = tagged(lines, "bridge").map((path) => path.split("/")[4]);
    const links = tagged(lines, "link").map((line) => ({
      name: /^\d+: ([^:@]+)/.exec(line)?.[1] ?? "",
      master: / master (\S+)/.exec(line)?.[1],
      mac: /link\/ether (\S+)/.exec(line)?.[1],
    }));
    const real = links.filter(({ name }) => !VIRTUAL.test(name));
    // A bridge with a real port, such as Proxmox's vmbr0, holds the machine's own address.
    const own = real.filter(({ name }) => !bridges.includes(name) || real.some(({ master }) => master === name));
    const addresses = tagged(lines, "addr").flatMap((line) => {
      const [, link, ip, prefix] = /^\d+: (\S+)\s+inet6? ([^\s/]+)\/(\d+).* scope global/.exec(line) ?? [];
      return ip && own.some(({ name }) => name === link) && !/temporary/.test(line) ? [{ link, ip, prefix }] : [];
    });
    // A /32 beside another address is a virtual IP, which moves between machines.
    const fixed = addresses.filter(
      (address) => address.prefix !== "32" || addresses.find(({ link }) => link === address.link) === address,
    );
    const [uuid] = tagged(lines, "uuid");
    return {
      hostname: tagged(lines, "hostname").find((name) => !name.startsWith("localhost")),
      uuid: uuid && !PLACEHOLDER_UUID.test(uuid) ? uuid : undefined,
      macs: [...new Set(own.flatMap(({ mac }) => mac ?? []))],
      ips: fixed.map(({ ip }) => ip),
    };
  },
};
