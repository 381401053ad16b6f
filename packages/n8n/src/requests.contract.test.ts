import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serveStandIn, startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import { CREDENTIALS, standIn } from "./demo/server.js";
import { demoState } from "./demo/story.js";
import { n8n } from "./index.js";

if (!process.env.CONTRACTS_DIR) throw new Error("Set CONTRACTS_DIR");
// n8n 2 is tested for real, in the lab.
const spec = JSON.parse(readFileSync(join(process.env.CONTRACTS_DIR, "n8n/openapi-1.x.json"), "utf8"));

const resolve = (part: any) =>
  part.$ref
    ?.split("/")
    .slice(1)
    .reduce((at: any, key: string) => at[key], spec) ?? part;

function complaintsAbout({ pathname, searchParams }: URL) {
  const operation = spec.paths[pathname.replace("/api/v1", "").replace(/\/\d+$/, "/{id}")]?.get;
  if (!operation) return [`no route ${pathname}`];
  return [...searchParams].flatMap(([name, value]) => {
    const parameter = operation.parameters.map(resolve).find((one: any) => one.name === name);
    const { enum: choices, maximum = Infinity } = parameter?.schema ?? {};
    return !parameter || choices?.includes(value) === false || Number(value) > maximum ? [`${name}=${value}`] : [];
  });
}

test("n8n 1 accepts every request but the filter for running executions, which we do without", async () => {
  const app = standIn(demoState());
  const refused = new Set<string>();
  const fetch = (request: Request) => {
    const complaints = request.url.includes("/api/") ? complaintsAbout(new URL(request.url)) : [];
    for (const complaint of complaints) refused.add(complaint);
    return complaints.length > 0 ? Response.json({ message: complaints.join() }, { status: 400 }) : app.fetch(request);
  };
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const env = {
    N8N_URL: await serveStandIn({ fetch }, stop.signal),
    N8N_TOKEN: CREDENTIALS.token,
    HOMELAB_WRITES: "all",
  };
  const server = await startTestServer({ plugins: [n8n], env });
  onTestFinished(() => server.close());

  expect(await server.ask("n8n_overview")).toContain("Service unavailable");
  expect(await server.ask("n8n_workflows")).toContain("Workflows: 3");
  expect(await server.ask("n8n_executions", { status: "error" })).toContain("error: 3");
  expect(await server.ask("n8n_execution", { name: "mirror" })).toContain("failed at node");
  expect((await server.change("n8n_run", { name: "Deploy the website" })).result).toContain("succeeded");
  expect([...refused]).toEqual(["status=running"]);
});
