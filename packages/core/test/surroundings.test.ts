import { createHomelab, definePlugin, type Entity, type Facets, LabError, toolsFor } from "@homelab/mcp-core";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";

const system = (id: string, facets: Facets<unknown>, tools: any[] = []) =>
  definePlugin({ id, title: id, settings: z.object({}), connect: () => ({}), tools, facets });

const wiki: Entity = {
  ref: "app:wiki",
  kind: "app",
  name: "wiki",
  needs: [{ relation: "runs on", to: { endpoint: "192.0.2.5:80" } }],
};
const status = toolsFor<unknown>().readTool({
  name: "app_status",
  description: "Where the wiki runs.",
  input: {},
  async run(_, { surroundingsOf }) {
    const { servedBy, problems, notChecked } = await surroundingsOf!([wiki]);
    return {
      summary: `On: ${servedBy.get(wiki.ref)}.`,
      sections: [{ lines: [...problems.get(wiki.ref)!, ...notChecked] }],
    };
  },
});
const cluster = system("cluster", {
  inventory: async () => [
    {
      ref: "c:service",
      kind: "service",
      name: "wiki",
      identity: { endpoint: "192.0.2.5:80" },
      needs: [{ relation: "routes to", to: { ref: "c:pod" } }],
    },
    { ref: "c:pod", kind: "pod", name: "wiki-1", state: "crashing", isDown: true },
    { ref: "c:other", kind: "pod", name: "blog-1", isDown: true },
  ],
  health: async () => ({
    counts: [],
    findings: [
      { subject: "wiki-1", problem: "exit 1", severity: "critical", about: { ref: "c:pod" } },
      { subject: "blog-1", problem: "exit 2", severity: "critical", about: { ref: "c:other" } },
    ],
  }),
});
const engine = system("engine", { inventory: () => Promise.reject(new LabError("unreachable", "no answer")) });

async function open() {
  const homelab = await createHomelab({
    plugins: [system("app", {}, [status]), cluster, engine],
    env: {},
    settings: { systems: { app: {}, cluster: {}, engine: {} } },
  });
  onTestFinished(() => homelab.close());
  return homelab;
}

test("a read tool learns what serves its entities, their problems and no others, and who did not answer", async () => {
  expect((await (await open()).call("app_status")).text).toBe(
    "On: pod wiki-1 (crashing).\nwiki-1: exit 1\nNot checked: engine: no answer.",
  );
});

test("it learns nothing from systems that the caller may not read", async () => {
  const restricted = (await open()).restrictedTo({ systems: ["app"], writes: [] });
  expect((await restricted.call("app_status")).text).toBe("On: .");
});
