import { type ConnectContext, LabError, notFound, quote, type SshHost } from "@homelab/mcp-core";
import { DESTINATION, LOCAL, nameOf, type Settings } from "./settings.js";

/** How one listed host is reached. */
export interface Login {
  name: string;
  /** As ssh takes it. */
  destination: string;
  flags: string[];
  isLocal?: boolean;
}

/** The hosts that the operator lists, and those of the systems in `hostsFrom`. Of two with one name, the first wins. */
export async function loginsOf({ hosts, hostsFrom }: Settings, context: ConnectContext): Promise<Login[]> {
  const own = hosts.map((destination) => ({
    name: nameOf(destination),
    destination,
    flags: [],
    isLocal: destination === LOCAL,
  }));
  const borrowed = await Promise.all(hostsFrom.map((source) => hostsIn(source, context)));
  const all = [...own, ...borrowed.flat().map(toLogin)];
  return all.filter((login, index) => all.findIndex(({ name }) => name === login.name) === index);
}

async function hostsIn(source: string, context: ConnectContext): Promise<SshHost[]> {
  const [system = "", group] = source.split(":");
  const all = await context.sshHostsOf(system);
  const chosen = all.filter(({ groups }) => !group || groups.includes(group));
  if (chosen.length > 0) return chosen;
  if (!group) throw new LabError("settings", `${system} lists no SSH hosts`);
  throw notFound(
    `group of SSH hosts in ${system}`,
    group,
    all.flatMap(({ groups }) => groups),
  );
}

function toLogin({ name, address, user, port, keyFile }: SshHost): Login {
  const destination = user ? `${user}@${address}` : address;
  if (!DESTINATION.test(destination))
    throw new LabError("settings", `The address of ${quote(name)} is not a host name or user@host`);
  return { name, destination, flags: [...(port ? ["-p", String(port)] : []), ...(keyFile ? ["-i", keyFile] : [])] };
}
