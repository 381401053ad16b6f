import { definePlugin, toolsFor } from "@homelab/mcp-core";
import { startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { docker } from "../index.js";

test("an archived log loses the secrets of the container that wrote it", async () => {
  const read = toolsFor<null>().readTool({
    name: "archive_read",
    description: "An old log.",
    input: { name: z.string() },
    async run({ name }, { maskSecretsOf }) {
      await maskSecretsOf!([{ names: [name] }]);
      return { summary: "Connected with canary-immich-db-a81f" };
    },
  });
  const archive = definePlugin({
    id: "archive",
    title: "Archive",
    settings: z.object({}),
    connect: () => null,
    demo: async () => ({ settings: {} }),
    tools: [read],
  });
  const server = await startTestServer({ plugins: [docker, archive], demo: true });
  onTestFinished(() => server.close());
  expect(await server.ask("archive_read", { name: "immich" })).toContain("Connected with [redacted]");
  expect(await server.ask("archive_read", { name: "pihole" })).toContain("canary-");

  const limited = server.homelab.restrictedTo({ systems: ["archive"], writes: [] });
  expect((await limited.call("archive_read", { name: "immich" })).text).toContain("Connected with [redacted]");
});
