import type { CheckContext, Checkup } from "@homelab/mcp-core";
import type { OrbiClient } from "./client.js";

/** One login and one call, since a router is slow. Its only account has every right. */
export async function run({ client }: CheckContext<OrbiClient>): Promise<Checkup> {
  const info = await client.session.callIfSupported("DeviceInfo#GetInfo");
  return { version: info && `${info.text("ModelName")}, firmware ${info.text("Firmwareversion")}`, missing: [] };
}
