import { withoutIds } from "@homelab/mcp-core/testing";
import { expect, test } from "vitest";
import { startNas } from "../../test/server.js";

test("restarts an allowed unit only once it is confirmed", async () => {
  const server = await startNas();
  const preview = await server.ask("host_restart", { name: "smbd" });
  expect(withoutIds(preview)).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on host; risk: disruptive.
    now: active (running) for 63d
    To apply, call host_confirm with these two within 10m; a person must approve it.
    plan: ID
    summary: Restart smbd.service on nas"
  `);
  expect(server.scripts.restart).toBeUndefined();
  expect((await server.change("host_restart", { name: "smbd" })).result).toContain(
    "Restarted smbd.service on nas; it is running.",
  );
  expect(server.scripts.restart).toHaveLength(1);
});

test.each([
  ["ssh", "may not be restarted (allowed: smbd)"],
  ["smb", "Did you mean smbd?"],
  ["--help", "No unit"],
  ["a; b", "No unit"],
  ["*", "No unit"],
])("refuses %s", async (name, reason) => {
  expect(await (await startNas()).fail("host_restart", { name })).toContain(reason);
});

test("allows nothing by default, honours protected, and never guesses the host", async () => {
  const refusalWith = async (settings: Record<string, unknown>) =>
    (await startNas({}, settings)).fail("host_restart", { name: "ssh" });
  expect(await refusalWith({ restartable: [] })).toContain("allowed: none");
  expect(await refusalWith({ restartable: ["*"], protected: ["*/ssh.service"] })).toContain("protected");
  expect(await refusalWith({ restartable: ["ssh"], hosts: ["nas", "pve1"] })).toContain("One of: nas, pve1");
});
