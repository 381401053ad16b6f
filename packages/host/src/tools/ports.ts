import { LabError, list, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { fromEach, hostArgument, type Hosts } from "../client.js";
import { ports } from "../system/ports.js";

const { readTool } = toolsFor<Hosts>();

export const listPorts = readTool({
  name: "host_ports",
  description: "Listening TCP and UDP ports, and the process behind each.",
  keywords: "ss netstat socket open bound address in use taken exposed",
  input: { host: hostArgument, port: z.int().min(1).max(65_535).optional() },
  run: ({ host, port }, { client }) =>
    fromEach(client.choose(host), async (machine) => {
      const { listeners, gap } = (await machine.ask({ ports })).ports;
      if (gap) throw new LabError("upstream", `Cannot list the ports of ${machine.name}: ${gap}`);
      const shown = listeners.filter((listener) => port === undefined || listener.port === port);
      const answer = list(`listeners on ${port ? `port ${port} of ` : ""}${machine.name}`, shown, (listener) => ({
        port: `${listener.port}/${listener.protocol}`,
        address: listener.addresses.join(", "),
        process: listener.process,
      }));
      const unnamed = shown.some(({ process }) => !process)
        ? ["A port without a process is the kernel's, or belongs to a process that this user cannot see."]
        : [];
      return { ...answer, sections: [...(answer.sections ?? []), { lines: unnamed }] };
    }),
});
