import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { media } from "../src/index.js";
import { readContract } from "./contracts.js";
import { type Sent, startStack } from "./stack.js";

// qBittorrent and Gluetun publish no spec.
const SPECS: Record<string, string[]> = {
  sonarr: ["sonarr/openapi-v3.json"],
  radarr: ["radarr/openapi-v3.json"],
  prowlarr: ["prowlarr/openapi-v1.json"],
  jellyfin: ["jellyfin/openapi-10.11.json", "jellyfin/openapi-12.0.json"],
};

function checkerFor(file: string) {
  // Ajv takes `nullable` only beside a type, and nothing that we send is null.
  const spec = JSON.parse(JSON.stringify(readContract(file), (key, value) => (key === "nullable" ? undefined : value)));
  const mistakesIn = (schema: object, data: unknown, coerceTypes: false | "array") => {
    const ajv = new Ajv({ strict: false, validateFormats: false, coerceTypes });
    return ajv.validate({ ...schema, components: spec.components }, data) ? [] : [ajv.errorsText()];
  };
  return ({ method, url, body }: Omit<Sent, "app">): string[] => {
    const isTemplateOf = (template: string) =>
      new RegExp(`^${template.replace(/\{id\}/g, "\\d+")}$`).test(url.pathname);
    const operation =
      spec.paths[Object.keys(spec.paths).find((path) => !/\{(?!id\})/.test(path) && isTemplateOf(path))!]?.[
        method.toLowerCase()
      ];
    if (!operation) return ["no such operation"];
    const mistakes = [...url.searchParams].flatMap(([name, value]) => {
      const parameter = operation.parameters?.find((one: any) => one.in === "query" && one.name === name);
      return parameter ? mistakesIn(parameter.schema, value, "array") : `unknown parameter ${name}`;
    });
    if (!body) return mistakes;
    // The specs leave out the arguments of commands.
    const data = url.pathname.endsWith("/command") ? { name: JSON.parse(body).name } : JSON.parse(body);
    const schema = operation.requestBody?.content["application/json"].schema;
    return [...mistakes, ...(schema ? mistakesIn(schema, data, false) : ["takes no body"])];
  };
}

test("every request of every tool and facet is in its app's spec", async () => {
  const stack = await startStack({
    given({ sonarr, radarr }) {
      sonarr.queue[0]!.clearsOnRetry = true;
      for (const { queue } of [sonarr, radarr]) queue.push({ id: 9, title: "held", status: "delay" });
    },
  });
  const reads: [string, object?][] = [
    ["media_overview"],
    ["media_diagnose", { name: "sonarr" }],
    ["media_status"],
    ["media_queue"],
    ["media_recent"],
    ["media_playing"],
    ["media_upcoming"],
    ["media_search", { title: "r" }],
  ];
  const changes: [string, object][] = [
    ...["Nosferatu", "Night Ferry", "The General", "Low Orbit"].map((title): [string, object] => [
      "media_add",
      { title },
    ]),
    ["media_retry", { name: "Harbour Lights S03E05" }],
    ["media_retry", { name: "sonarr-9" }],
    ["media_retry", { name: "radarr-9" }],
    ["media_pause", { name: "The General (1926)" }],
    ["media_resume", { name: "The General (1926)" }],
    ["media_remove", { name: "The General (1926)", replace: true }],
    ["media_remove", { name: "Low Orbit S02 (8 episodes)", replace: true }],
  ];
  for (const [tool, args] of reads) await stack.ask(tool, args);
  for (const [tool, args] of changes) await stack.change(tool, { ...args });
  expect([...reads, ...changes].map(([tool]) => tool)).toEqual(
    expect.arrayContaining(media.tools.map(({ name }) => name)),
  );

  for (const [app, files] of Object.entries(SPECS)) {
    const distinct = new Map(
      stack.requests
        .filter((sent) => sent.app === app)
        .map((sent) => [`${sent.method} ${sent.url} ${sent.body}`, sent]),
    );
    expect(distinct.size).toBeGreaterThan(2);
    for (const mistakesOf of files.map(checkerFor))
      expect([...distinct].flatMap(([line, sent]) => mistakesOf(sent).map((mistake) => `${line}: ${mistake}`))).toEqual(
        [],
      );
  }
});

test("the check finds a wrong path, parameter, value and body", () => {
  const mistakesOf = checkerFor("sonarr/openapi-v3.json");
  const check = (method: string, path: string, body = "") =>
    mistakesOf({ method, url: new URL(`http://sonarr.example/api/v3${path}`), body });
  expect(check("GET", "/movie")).toEqual(["no such operation"]);
  expect(check("GET", "/queue?includeMovie=true")).toEqual(["unknown parameter includeMovie"]);
  expect(check("GET", "/queue?pageSize=all")).toHaveLength(1);
  expect(check("POST", "/series", '{"addOptions":{"monitor":"everything"}}')).toHaveLength(1);
});
