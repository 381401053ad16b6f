import { startTestServer } from "@homelab/mcp-core/testing";
import { proxmox } from "@homelab/mcp-proxmox";
import { terraform } from "@homelab/mcp-terraform";
import { expect, onTestFinished, test } from "vitest";

const WARNING = "Warning: folder cluster (Terraform) manages this";

test("Proxmox previews warn of a guest that Terraform owns, and of no other", async () => {
  const env = { HOMELAB_WRITES: "proxmox,proxmox_destroy", HOMELAB_TOOLS: "all" };
  const server = await startTestServer({ plugins: [proxmox, terraform], demo: true, env });
  onTestFinished(() => server.close());
  expect(await server.ask("proxmox_set_resources", { name: "k3s-2", cpus: 6 })).toContain(WARNING);
  expect(await server.ask("proxmox_set_resources", { name: "dockerbox", cpus: 6 })).not.toContain("Terraform");
  await server.change("proxmox_shutdown", { name: "k3s-2" });
  expect(await server.ask("proxmox_destroy", { name: "k3s-2" })).toContain(WARNING);
});
