import { definePlugin, toolsFor } from "@homelab/mcp-core";
import { startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { startCluster } from "../../test/cluster.js";
import { pod } from "../../test/objects.js";
import { k8s } from "../index.js";

test("an archived log of a pod that is gone loses its successor's secrets", async () => {
  const holding = (value: string) => ({
    spec: { containers: [{ name: "web", env: [{ name: "DB_PASSWORD", value }] }] },
  });
  const { url } = await startCluster([pod("home/web-2", holding("own-value-1")), pod("dev/web-1", holding("other-2"))]);
  const read = toolsFor<null>().readTool({
    name: "archive_read",
    description: "An old log.",
    input: {},
    async run(_, { maskSecretsOf }) {
      await maskSecretsOf!([{ namespace: "home", names: ["web-1", "web"] }]);
      return { summary: "own-value-1 and other-2" };
    },
  });
  const archive = { id: "archive", title: "Archive", settings: z.object({}), detect: () => ({}), connect: () => null };
  const plugins = [k8s, definePlugin({ ...archive, tools: [read] })];
  const server = await startTestServer({ plugins, env: { K8S_URL: url } });
  onTestFinished(() => server.close());
  expect(await server.ask("archive_read")).toBe("[redacted] and other-2");
});
