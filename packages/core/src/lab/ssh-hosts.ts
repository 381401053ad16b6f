import { LabError } from "../errors.js";
import type { SshHost } from "../plugin/facets.js";
import type { Instance } from "./instance.js";

/** The SSH hosts that every instance of one system lists. */
export async function sshHostsOf(system: string, instances: Instance[]): Promise<SshHost[]> {
  const sources = instances.filter(({ plugin }) => plugin.id === system && plugin.facets?.sshHosts);
  if (sources.length === 0) throw new LabError("settings", `${system} is not on in this server, or lists no SSH hosts`);
  const lists = sources.map(async (source) => (await source.plugin.facets?.sshHosts?.(await source.context())) ?? []);
  return (await Promise.all(lists)).flat();
}
