import { planIn } from "@homelab/mcp-core/testing";
import { expect, test } from "vitest";
import { startPangolin } from "../../test/pangolin.js";

test("enabling a resource with no authentication says so in what the person approves", async () => {
  const { change, resource } = await startPangolin();
  expect(await change("pangolin_set_enabled", { name: "pihole", enabled: true })).toMatchInlineSnapshot(`
    {
      "preview": "Nothing has changed yet. Preview on pangolin, organisation homelab; risk: disruptive.
    Warning: Pangolin asks for no login, so anyone on the internet can reach its targets.
    login: none
    targets: 192.0.2.30:8053
    To apply, call pangolin_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Enable pihole.lab.example with no authentication",
      "result": "pihole.lab.example is enabled.
    Undo: pangolin_set_enabled name=pihole.lab.example enabled=false",
    }
  `);
  expect(resource("pihole").enabled).toBe(true);
});

test("a login that is removed after the preview stops the change", async () => {
  const { server, change, ask, fail, resource } = await startPangolin();
  await change("pangolin_set_enabled", { name: "grafana", enabled: false });
  expect(await ask("pangolin_set_enabled", { name: "grafana", enabled: false })).toContain("already disabled");
  const preview = await server.ask("pangolin_set_enabled", { name: "grafana", enabled: true });
  expect(preview).not.toContain("anyone");
  resource("grafana").sso = false;
  await fail("pangolin_confirm", planIn(preview));
  expect(resource("grafana").enabled).toBe(false);
});
