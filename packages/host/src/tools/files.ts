import { type Answer, bytes, LabError, notFound, type Resource, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { fromEach, hostArgument, type Hosts } from "../client.js";
import type { Machine } from "../machine.js";
import { entriesFor, nameOf, type Settings } from "../settings.js";
import { plain, reasonOf, sh } from "../shell/script.js";

const { readTool } = toolsFor<Hosts>();

const MOST_BYTES = 256 * 1024;
const NO_FILE = 3;
const TOO_LARGE = 4;

export const readFile = readTool({
  name: "host_read_file",
  description: "Read a file that the operator has allowed; without a path, list them.",
  keywords: "cat config fstab hosts resolv exports etc",
  input: { host: hostArgument, path: z.string().optional() },
  async run({ host, path }, { client }) {
    const machines = client.choose(host);
    if (path === undefined) {
      const lines = machines.map((machine) => `${machine.name}: ${machine.allowed("files").join(", ") || "none"}`);
      return { summary: "Files that may be read:", sections: [{ lines }] };
    }
    const allowing = machines.filter((machine) => machine.allowed("files").includes(path));
    if (allowing.length === 0)
      throw notFound(
        "allowed file",
        path,
        machines.flatMap((machine) => machine.allowed("files")),
      );
    return fromEach(allowing, (machine) => contentsOf(machine, path));
  },
});

export function fileResources({ hosts, files }: Settings): Resource<Hosts>[] {
  return hosts.map(nameOf).flatMap((host) =>
    [...new Set(entriesFor(host, files))].map((path) => ({
      uri: `host://${encodeURIComponent(host)}${path.split("/").map(encodeURIComponent).join("/")}`,
      name: `${host}:${path}`,
      description: `${path} on ${host}, with secrets masked.`,
      read: ({ client }) => fromEach(client.choose(host), (machine) => contentsOf(machine, path)),
    })),
  );
}

async function contentsOf(machine: Machine, path: string): Promise<Answer> {
  // A file is shown whole or not at all, since a cut could leave half a secret unrecognised.
  const { file } = await machine.ask({
    file: plain(sh`[ -f ${path} ] || exit ${NO_FILE}
[ "$(head -c ${MOST_BYTES + 1} ${path} | wc -c)" -le ${MOST_BYTES} ] || exit ${TOO_LARGE}
cat ${path}`),
  });
  const where = `${path} on ${machine.name}`;
  if (file.exitCode === NO_FILE) throw new LabError("not-found", `There is no file ${where}`);
  if (file.exitCode === TOO_LARGE) throw new LabError("refused", `${where} is larger than ${bytes(MOST_BYTES)}`);
  if (file.exitCode !== 0) throw new LabError("denied", `Cannot read ${where}: ${reasonOf("cat", file)}`);
  if (file.lines.length === 0) return { summary: `${where} is empty.` };
  return { summary: `${where}:`, sections: [{ quoted: file.lines }] };
}
