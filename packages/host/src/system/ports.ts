import { groupBy } from "@homelab/mcp-core";
import { type Probe, reasonOf } from "../shell/script.js";

export interface Listener {
  port: number;
  protocol: string;
  addresses: string[];
  /** Absent for other users' processes, unless we are root. */
  process?: string;
}

export const ports: Probe<{ listeners: Listener[]; gap?: string }> = {
  // Some builds of BusyBox have no -p.
  script: "if command -v ss >/dev/null; then ss -lntup; else netstat -lntup 2>/dev/null || netstat -lntu; fi",
  read(output) {
    const sockets = output.lines.flatMap((line) => {
      // The local address is the first field with a port, in the output of both programs.
      const [, protocol, address = "", port] = /^(tcp|udp)6?\s.*?\s(\S+):(\d+)\s/.exec(line) ?? [];
      if (!protocol) return [];
      const fromSs = /\("(.*?)",pid=(\d+)/.exec(line)?.slice(1);
      const owner = fromSs ?? /\s(\d+)\/([^\s:]+)/.exec(line)?.slice(1).reverse();
      const bare = address.replace(/[[\]]/g, "");
      return {
        protocol,
        port: Number(port),
        address: ["*", "::", "0.0.0.0"].includes(bare) ? "all" : bare,
        name: owner?.[0],
        process: owner && `${owner[0]} (${owner[1]})`,
      };
    });
    const listeners = [...groupBy(sockets, ({ port, protocol, name }) => `${port} ${protocol} ${name}`).values()]
      .flatMap((same) => (same[0] ? { ...same[0], addresses: [...new Set(same.map(({ address }) => address))] } : []))
      .sort((a, b) => a.port - b.port);
    return { listeners, gap: output.exitCode === 0 ? undefined : reasonOf("ss or netstat", output) };
  },
};
