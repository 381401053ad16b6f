import { execFileSync } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { runServer } from "verdaccio";
import { newFolder } from "./machine.js";

/** A registry on loopback that alone holds `@homelab`, and gets everything else from this machine's registry. */
export async function startRegistry() {
  const storage = newFolder();
  const uplink = execFileSync("npm", ["config", "get", "registry"], { encoding: "utf8" }).trim();
  const server = await runServer({
    storage,
    self_path: storage,
    max_body_size: "50mb",
    web: { enable: false },
    log: { type: "stdout", level: "fatal" },
    uplinks: { upstream: { url: uplink, maxage: "1h", timeout: "120s" } },
    packages: { "@homelab/*": { access: "$all", publish: "$all" }, "**": { access: "$all", proxy: "upstream" } },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `//127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return {
    env: { npm_config_registry: `http:${address}` },
    /** On the command line they outrank all settings, so that nothing is ever published elsewhere. */
    publishFlags: [`--registry=http:${address}`, `--@homelab:registry=http:${address}`, `--${address}:_authToken=none`],
    close: () => server.close().closeAllConnections(),
  };
}
