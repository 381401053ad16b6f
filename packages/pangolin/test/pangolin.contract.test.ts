import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { DEMO_TOKEN, pangolinServer } from "../src/demo/server.js";
import { demoResource, demoState } from "../src/demo/story.js";
import { type Sent, startPangolin } from "./pangolin.js";

if (!process.env.CONTRACTS_DIR) throw new Error("Set CONTRACTS_DIR to the folder of upstream specs.");
const read = (file: string) => readFileSync(join(process.env.CONTRACTS_DIR!, "pangolin", file), "utf8");

// OpenAPI 3.0 marks an exclusive bound with a boolean. The spec also joins the bodies for HTTP and raw
// resources with allOf, where the handler picks one.
const spec = parse(read("openapi.yaml"), (_: unknown, value: any) => {
  if (value?.exclusiveMinimum === true) return { ...value, exclusiveMinimum: value.minimum };
  return value?.allOf ? { anyOf: value.allOf } : value;
});
const responses = JSON.parse(read("authored/responses.schema.json")).$defs;
const ajv = new Ajv({ strict: false });
const mistakesIn = (schema: object, data: unknown) => (ajv.validate(schema, data) ? [] : [ajv.errorsText()]);

function mistakesOf({ method, url, body }: Sent): string[] {
  const operation = Object.entries<any>(spec.paths)
    .filter(([template]) => new RegExp(`^/v1${template.replace(/\{\w+\}/g, "[^/]+")}$`).test(url.pathname))
    .map(([, operations]) => operations[method.toLowerCase()])
    .find(Boolean);
  if (!operation) return [`no ${method} ${url.pathname}`];
  const unknown = [...url.searchParams.keys()].filter(
    (key) => !operation.parameters.some(({ name }: any) => name === key),
  );
  return [...unknown, ...(body ? mistakesIn(operation.requestBody.content["application/json"].schema, body) : [])];
}

test("every request is in the spec", async () => {
  const { ask, change, state, requests } = await startPangolin();
  for (let id = 10; id < 40; id++)
    state.resources.push(demoResource(id, `app${id}`, { ip: "10.0.0.1", port: 80, hcEnabled: false }));
  for (const tool of ["resources", "sites", "overview"]) await ask(`pangolin_${tool}`);
  await ask("pangolin_describe", { name: "photos" });
  await change("pangolin_update_target", { name: "photos", checkPort: 2283, checkStatus: 200 });
  await change("pangolin_update_target", { name: "photos", checkStatus: 0 });
  const everything = { host: "a", port: 1, scheme: "https", enabled: false, check: true, checkPath: "/up" };
  await change("pangolin_update_target", { name: "app10", ...everything });
  await change("pangolin_set_enabled", { name: "nas-sftp", enabled: true });
  expect(requests.some(({ url }) => url.searchParams.has("page"))).toBe(true);
  expect(requests.flatMap(mistakesOf)).toEqual([]);
});

test("the check finds a wrong method, parameter and body", () => {
  const check = (method: string, path: string, body?: object) =>
    mistakesOf({ method, url: new URL(`http://a.example/v1${path}`), body });
  expect(check("PUT", "/target/1")).toHaveLength(1);
  expect(check("GET", "/org/a/resources?limit=5")).toEqual(["limit"]);
  expect(check("POST", "/target/1", { hcPort: 80 })).toHaveLength(1);
});

test.each([
  ["listSites", "/org/homelab/sites"],
  ["listResources", "/org/homelab/resources"],
  ["listTargets", "/resource/1/targets"],
])("the stand-in answers %s in the contract's shape", async (name, path) => {
  const response = await pangolinServer(demoState()).request(`/v1${path}`, {
    headers: { authorization: `Bearer ${DEMO_TOKEN}` },
  });
  expect(mistakesIn(responses[name], await response.json())).toEqual([]);
});

test("an older release, which pages by offset and has no mode", async () => {
  const all = [1, 2, 3].map((id) => ({
    resourceId: id,
    niceId: `game-${id}`,
    name: `Game ${id}`,
    enabled: true,
    sso: true,
    http: false,
    protocol: "udp",
    proxyPort: 7000 + id,
    targets: [{ targetId: id, ip: "10.0.0.1", port: 7000, enabled: true, healthStatus: null }],
  }));
  const { ask } = await startPangolin(({ url }) => {
    if (!url.pathname.endsWith("/resources")) return;
    const offset = Number(url.searchParams.get("offset"));
    const data = { resources: all.slice(offset, offset + 2), pagination: { total: 3, limit: 2, offset } };
    const body = { data, success: true, error: false, message: "", status: 200 };
    expect(mistakesIn(responses.listResourcesOlder, body)).toEqual([]);
    return Response.json(body);
  });
  expect(await ask("pangolin_resources", { unprotected: true })).toMatch(/udp\/7001\nudp\/7002\nudp\/7003/);
});
