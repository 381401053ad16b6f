import type { Health, ToolContext } from "@homelab/mcp-core";
import type { Blocking, Pihole } from "./client.js";

export async function health({ client }: ToolContext<Pihole>): Promise<Health> {
  const { blocking, timer } = await client<Blocking>("/api/dns/blocking");
  const counts = [`blocking ${blocking}`];
  const finding = { subject: "Pi-hole", about: { ref: "pihole:server" } };
  // The API's spec calls this state "failed"; the server says "failure".
  if (blocking.startsWith("fail"))
    return { counts, findings: [{ ...finding, severity: "critical", problem: "its DNS resolver is not running" }] };
  // A pause that ends by itself is no problem.
  if (blocking === "disabled" && timer === null) {
    const problem = "blocking is off, with no timer to resume it";
    return { counts, findings: [{ ...finding, severity: "warning", problem, next: "pihole_pause minutes=0" }] };
  }
  return { counts, findings: [] };
}
