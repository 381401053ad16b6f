import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { demoState } from "../src/demo/story.js";
import { DEMO_LOGIN } from "../src/demo/server.js";
import { applicationOf, managedResourcesOf, treeOf } from "../src/demo/views.js";
import { argocd } from "../src/index.js";
import { type Sent, startArgo, stuckWeb } from "./argo.js";
import { readContract } from "./contracts.js";

const swagger = readContract("swagger.json");

// The server decodes with Go's encoding/json, which takes an int64 only as a number. The spec's generator
// corrects that for plain fields, but misses the items of a list.
swagger.definitions.applicationApplicationSyncRequest.properties.sourcePositions.items.type = "integer";

// The spec allows unknown fields, which the server ignores, so a misspelt one would pass.
const closed = JSON.parse(JSON.stringify(swagger.definitions), (_, schema) =>
  schema?.type === "object" && schema.properties ? { ...schema, additionalProperties: false } : schema,
);
const ajv = new Ajv({ strict: false, validateFormats: false })
  .addSchema({ definitions: closed }, "closed")
  .addSchema({ definitions: swagger.definitions }, "open");
const mistakesIn = (ref: string, data: unknown) =>
  ajv.validate({ $ref: ref }, JSON.parse(JSON.stringify(data))) ? [] : [ajv.errorsText()];

const VALUE_SHAPES: Record<string, RegExp> = { boolean: /^(?:true|false)$/, integer: /^\d+$/ };

function mistakesOf({ method, url, body }: Sent): string[] {
  const operation = Object.entries<any>(swagger.paths)
    .filter(([template]) => new RegExp(`^${template.replace(/\{[^}]+\}/g, "[^/]+")}$`).test(url.pathname))
    .map(([, operations]) => operations[method.toLowerCase()])
    .find(Boolean);
  if (!operation) return ["no such operation"];
  const parameters: any[] = operation.parameters ?? [];
  const mistakes = [...url.searchParams].flatMap(([name, value]) => {
    // The list's projection is in Argo CD's source but not in its spec.
    if (name === "fields" && url.pathname === "/api/v1/applications") return [];
    const parameter = parameters.find((one) => one.in === "query" && one.name === name);
    if (!parameter) return `unknown parameter ${name}`;
    const { type, format } = parameter.items ?? parameter;
    const shape = VALUE_SHAPES[format === "int64" ? "integer" : type];
    return !shape || shape.test(value) ? [] : `${name} is not ${type}`;
  });
  const schema = parameters.find((one) => one.in === "body")?.schema;
  if (!schema) return body === undefined ? mistakes : [...mistakes, "takes no body"];
  return [...mistakes, ...mistakesIn(`closed${schema.$ref}`, body)];
}

test("every request of every tool and facet is in the spec", async () => {
  const argo = await startArgo({
    apps: [...demoState().apps, stuckWeb()],
    env: { ARGOCD_TOKEN: undefined, ARGOCD_USERNAME: DEMO_LOGIN.username, ARGOCD_PASSWORD: DEMO_LOGIN.password },
  });
  const reads: [string, object?][] = [
    ["argocd_list_apps", { search: "a", project: "home" }],
    ["argocd_describe", { name: "zigbee2mqtt" }],
    ["argocd_diff", { name: "nextcloud" }],
    ["argocd_history", { name: "grafana" }],
    ["argocd_logs", { name: "zigbee2mqtt", since: "1h", previous: true }],
    ["argocd_list_projects"],
    ["argocd_list_clusters"],
    ["argocd_list_appsets"],
    ["argocd_overview"],
    ["argocd_diagnose", { name: "zigbee2mqtt" }],
  ];
  const changes: [string, object][] = [
    ["argocd_refresh", { name: "grafana", hard: true }],
    ["argocd_sync", { name: "grafana", rerun: true }],
    ["argocd_set_auto_sync", { name: "grafana", enabled: false }],
    ["argocd_sync", { name: "grafana", rerun: true }],
    ["argocd_rollback", { name: "grafana", id: 0 }],
    ["argocd_sync", { name: "nextcloud", resources: ["Deployment/nextcloud"] }],
    ["argocd_sync", { name: "nextcloud", prune: true }],
    ["argocd_rollback", { name: "nextcloud" }],
    ["argocd_terminate", { name: "web" }],
  ];
  for (const [tool, args] of reads) await argo.ask(tool, args);
  for (const [tool, args] of changes) await argo.change(tool, args);

  expect([...reads, ...changes].map(([tool]) => tool)).toEqual(
    expect.arrayContaining(argocd.tools.map(({ name }) => name)),
  );
  expect(
    argo.requests.flatMap((sent) => mistakesOf(sent).map((mistake) => `${sent.method} ${sent.url}: ${mistake}`)),
  ).toEqual([]);
});

test("the check finds a wrong path, parameter, value and body", () => {
  const check = (method: string, path: string, body?: object) =>
    mistakesOf({ method, url: new URL(`http://argocd.example/api/v1/applications${path}`), body });
  expect(check("GET", "/web/history")).toEqual(["no such operation"]);
  expect(check("GET", "?search=web")).toEqual(["unknown parameter search"]);
  expect(check("GET", "/web/logs?tailLines=all")).toHaveLength(1);
  expect(check("POST", "/web/sync", { namespace: "team" })).toHaveLength(1);
});

test("the stand-in answers in the spec's shapes", () => {
  for (const app of demoState().apps) {
    expect(mistakesIn("closed#/definitions/v1alpha1Application", applicationOf(app, true))).toEqual([]);
    expect(
      mistakesIn("closed#/definitions/applicationManagedResourcesResponse", { items: managedResourcesOf(app) }),
    ).toEqual([]);
    expect(mistakesIn("open#/definitions/v1alpha1ApplicationTree", treeOf(app))).toEqual([]);
  }
});
