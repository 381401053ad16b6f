import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serveStandIn, startTestServer } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import * as z from "zod";
import { demoAlertmanager } from "../src/demo/app.js";
import { alertmanager } from "../src/index.js";

if (!process.env.CONTRACTS_DIR) throw new Error("Set CONTRACTS_DIR to the folder of upstream specifications.");
const spec = parse(readFileSync(join(process.env.CONTRACTS_DIR, "alertmanager/openapi.yaml"), "utf8"));

function resolved(node: any): any {
  if (Array.isArray(node)) return node.map(resolved);
  if (typeof node !== "object" || node === null) return node;
  if (node.$ref)
    return resolved(
      node.$ref
        .split("/")
        .slice(1)
        .reduce((at: any, key: string) => at[key], spec),
    );
  const copy = Object.fromEntries(Object.entries(node).map(([key, value]) => [key, resolved(value)]));
  if (!copy.allOf) return copy;
  const properties = Object.assign({}, ...copy.allOf.map((part: any) => part.properties));
  return { type: "object", properties, required: copy.allOf.flatMap((part: any) => part.required ?? []) };
}

const faultsIn = (value: unknown, schema: object) => z.fromJSONSchema(schema).safeParse(value).error?.issues ?? [];

test("every request that we send, and every answer of the stand-in, follows the specification", async () => {
  const app = demoAlertmanager();
  const exchanges: { method: string; url: URL; sent: string; status: number; received: string }[] = [];
  const record = async (request: Request) => {
    const [{ method, url, headers }, sent] = [request, await request.text()];
    const response = await app.request(url, { method, headers, body: sent || undefined });
    exchanges.push({
      method,
      url: new URL(url),
      sent,
      status: response.status,
      received: await response.clone().text(),
    });
    return response;
  };
  const closing = new AbortController();
  const env = { ALERTMANAGER_URL: await serveStandIn({ fetch: record }, closing.signal), HOMELAB_WRITES: "all" };
  const server = await startTestServer({ plugins: [alertmanager], env });
  onTestFinished(() => server.close().then(() => closing.abort()));
  await server.ask("alertmanager_overview");
  await server.ask("alertmanager_silences");
  await server.change("alertmanager_silence", { name: "TargetDown", matchers: "job=~no.*, severity!=info" });
  await server.change("alertmanager_unsilence", { name: "TargetDown" });

  const used = new Set<string>();
  for (const { method, url, sent, status, received } of exchanges) {
    const path = url.pathname
      .replace(spec.basePath, "/")
      .replace("//", "/")
      .replace(/[0-9a-f-]{36}$/, "{silenceID}");
    const { operationId, parameters = [], responses } = resolved(spec.paths[path][method.toLowerCase()]);
    used.add(operationId);
    const declared = (place: string) => parameters.filter((parameter: any) => parameter.in === place);
    expect(declared("query").map(({ name }: any) => name)).toEqual(
      expect.arrayContaining([...url.searchParams.keys()]),
    );
    const [body] = declared("body");
    expect(Boolean(sent)).toBe(Boolean(body));
    expect(body ? faultsIn(JSON.parse(sent), body.schema) : []).toEqual([]);
    expect(received ? faultsIn(JSON.parse(received), responses[status].schema) : []).toEqual([]);
  }
  expect([...used].sort()).toEqual(["deleteSilence", "getAlerts", "getSilence", "getSilences", "postSilences"]);
});
