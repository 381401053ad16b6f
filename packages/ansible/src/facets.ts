import { isIP } from "node:net";
import { resolve } from "node:path";
import { count, type Facets, groupBy } from "@homelab/mcp-core";
import type { Ansible } from "./client.js";
import { connectionOf } from "./inventory.js";

/** All read the inventory alone, and reach no host. */
export const facets: Facets<Ansible> = {
  async health({ client }) {
    return { counts: [`${count((await client.recentHosts()).length, "host")} listed`], findings: [] };
  },

  async addresses({ client }) {
    const connections = (await client.recentHosts()).map(connectionOf);
    // Hosts behind one address, on forwarded ports, do not give it a name.
    const byAddress = groupBy(connections, ({ address }) => address);
    const isOwn = (address: string): boolean => byAddress.get(address)?.length === 1;
    return connections
      .filter(({ name, address }) => isIP(address) && !isIP(name) && isOwn(address))
      .map(({ name, address }) => ({ name, address }));
  },

  async sshHosts({ client }) {
    return (await client.recentHosts()).flatMap((host) => {
      const { isSsh, keyFile, ...connection } = connectionOf(host);
      const fromProject = keyFile && !keyFile.startsWith("~") ? resolve(client.settings.folder, keyFile) : keyFile;
      return isSsh ? { ...connection, keyFile: fromProject, groups: host.groups } : [];
    });
  },
};
