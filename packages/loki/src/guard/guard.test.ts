import { definePlugin, maskSecrets } from "@homelab/mcp-core";
import { startTestServer } from "@homelab/mcp-core/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { freezeTime, serve, startLoki, stream } from "../../test/loki.js";
import { lokiStandIn } from "../demo/server.js";
import { loki } from "../index.js";

const streamsWith = (secret: string, pin: number) => [
  stream({ app: "web" }, [
    `level=info msg=login password=${secret} user=anna`,
    `{"level":"error","token":"${secret}","passcode":${pin},"status":500}`,
    `{"apiKeys":["${secret}"],"msg":"dial postgres://app:${secret}@db/app"}`,
    `\x1b[32mINF\x1b[0m start \x1b[36mtoken=\x1b[0m${secret}\r`,
    `{"user":{"passcode":${pin}},"level":"warn"}`,
    `mysql -p${secret}`,
    "INFO Please use the following password to proceed:",
    secret,
    "-----BEGIN PRIVATE KEY-----",
    `${secret}AAAA`,
    "-----END PRIVATE KEY-----",
  ]),
  stream({ app: "ddns", api_key: secret, upstream: `https://me:${secret}@ddns.example` }, ["updated"]),
];

describe("the answer is the same whatever the secret is", () => {
  const WEB = '{app="web"}';
  const pipelines = [
    '|= "hunter2"',
    '!= "hunter2"',
    '!= "INFO"',
    '|~ "password=[^h]"',
    '|~ "password=(h|.r)"',
    '|~ "password=.{12} "',
    '|~ "redacted|hunter2"',
    '|~ "INF start|hunter2"',
    "|~ `-p\\b|-ph`",
    '|~ `Keys": |hunter2`',
    "|~ `^\\w{12}$`",
    '|= "nothing" or "hunter2"',
    '|> "<_>hunter2<_>"',
    '| logfmt | line_format "{{.password}}"',
    '| logfmt | password=~"h.*"',
    '| logfmt | label_format app="{{.password | upper}}"',
    '| logfmt level="password" | drop __error__',
    '| json | __error__="" | line_format "{{.token}} {{.passcode}}"',
    '| json level="token" | __error__=""',
    '| json | passcode > 5000 | __error__=""',
    '| regexp `app:(?P<level>[^@]+)` | line_format "{{.level}}"',
    '| pattern `<_>password=<level> <_>` | line_format "{{.level}}"',
  ];
  const queries = [
    ...pipelines.flatMap((stages) => [
      `${WEB} ${stages}`,
      `sum by (app, level) (count_over_time(${WEB} ${stages} [1h]))`,
    ]),
    `count_over_time(${WEB} | logfmt [1h])`,
    `topk by (level) (9, count_over_time(${WEB} | logfmt [1h]))`,
    `sum(max_over_time(${WEB} | json | unwrap passcode | __error__="" [1h]))`,
    `sum(label_replace(count_over_time(${WEB} | logfmt [1h]), "level", "$1", "password", "(.*)")) by (level)`,
    'label_replace(count_over_time({app="ddns"}[1h]), "x", "$1", "upstream", ".*me:(.*)@.*")',
    '{app="ddns"} | line_format "{{.api_key}}"',
    '{app="ddns"} | upstream=~".*hunter.*"',
    '{app="ddns"} | api_key="hunter2abc99"',
  ];

  test.each(queries)("%s", async (query) => {
    freezeTime();
    const answerWith = async (secret: string, pin: number) =>
      (await startLoki({ streams: streamsWith(secret, pin) })).ask("loki_query", { query });
    expect(await answerWith("hunter2abc99", 7351)).toBe(await answerWith("Zr81kqpwLm40x7", 1200));
  });

  test("a password on a line of its own is not found by loki_search", async () => {
    const noise = stream({ app: "web", pod: "other" }, Array(10).fill("token refreshed:"));
    const { ask } = await startLoki({ streams: [...streamsWith("hunter2abc99", 1), noise] });
    expect(await ask("loki_search", { name: "web", search: "hunter2", since: "1h" })).toContain("no lines");
  });
});

test.each([
  ['{app="web"} | line_format "{{ b64enc __line__ }}"', "A template may hold {{.label}}"],
  ['{api_key=~"h.+"}', '"api_key" holds a credential'],
  ['count_over_time({app="ddns", upstream!~".*:h.*"}[1h])', '"upstream" holds a credential'],
  ['{upstream="https://me:guess1@ddns.example"}', '"upstream" holds a credential'],
  ['{app="web"} /* */ |= "x"', "parse error"],
])("%s is refused", async (query, why) => {
  const { fail, requests } = await startLoki({ streams: streamsWith("hunter2abc99", 1) });
  expect(await fail("loki_query", { query })).toContain(why);
  expect(requests.filter(({ pathname }) => pathname.includes("/query"))).toEqual([]);
});

test("loki_labels neither shows nor searches a credential", async () => {
  const { ask, fail } = await startLoki({ streams: streamsWith("hunter2abc99", 1) });
  expect(await ask("loki_labels")).not.toContain("hunter2");
  expect(await ask("loki_labels", { label: "api_key" })).not.toContain("hunter2");
  expect(await fail("loki_labels", { selector: '{upstream=~".*:h.*"}' })).toContain("holds a credential");
});

test("Loki's account of a line that it could not parse is not passed on", async () => {
  const reason = `pipeline error: 'LabelFilterErr' for series: '{__error__="LabelFilterErr", sid="hunter2abc99"}'`;
  const { fail } = await startLoki({ fetch: () => new Response(reason, { status: 400 }) });
  expect(await fail("loki_query", { query: 'sum(rate({app="web"} | logfmt | status > 1 [5m]))' })).toBe(
    'Some lines cannot be read as the query asks (LabelFilterErr). Leave them out with | __error__="" as the last stage.',
  );
});

test.each([
  'sum by (app) (rate({app="web"}[5m]))',
  'topk(3, sum by (pod) (count_over_time({app="web"} |~ "(?i)(error|fatal)" != "timeout" [1d])))',
  'sum by (level) (count_over_time({app="web"} | json | __error__="" | status >= 500 [1d]))',
  'sum by (level) (count_over_time({app="web"} |= `` | json | drop __error__ [1h]))',
  'quantile_over_time(0.9, {app="web"} | logfmt | unwrap duration(duration) [5m]) by (method)',
])("Loki itself works out %s", async (query) => {
  const { ask, queries } = await startLoki({ streams: streamsWith("hunter2abc99", 1) });
  await ask("loki_query", { query });
  expect(queries()).toEqual([query]);
});

test("a count over more lines than can be masked is refused, not cut short", async () => {
  const time = BigInt(Date.now() - 60_000) * 1_000_000n;
  const lines = Array.from({ length: 50_001 }, (_, n): [bigint, string] => [time + BigInt(n), "hit"]);
  const { fail } = await startLoki(
    { streams: [{ labels: { app: "web" }, lines }] },
    { LOKI_PAGE_SIZE: "5000", HOMELAB_TIMEOUT: "300" },
  );
  expect(await fail("loki_query", { query: 'count_over_time({app="web"} |= "hit" [1h])' })).toContain("over 50000");
}, 120_000);

test("masking changes no count", async () => {
  const texts = ['{"user":{"passcode":7351},"code":500}', '{"code":500,"password":7351}', "", " "];
  const { ask } = await startLoki({ streams: [stream({ app: "web" }, texts)] });
  const total = (stages: string) => ask("loki_query", { query: `sum(count_over_time({app="web"} ${stages} [1h]))` });
  expect(await total('| json | code="500" | __error__=""')).toMatch(/\b2$/);
  expect(await total('!= "healthz"')).toMatch(/\b4$/);
});

test("a rare line is found behind many that a later stage drops", async () => {
  const texts = ["n=1 user=anna", ...Array<string>(300).fill("n=2 user=ben")];
  const { ask } = await startLoki({ streams: [stream({ app: "web" }, texts)] }, { LOKI_PAGE_SIZE: "100" });
  const answer = await ask("loki_query", { query: '{app="web"} | logfmt | user="anna"', lines: 2 });
  expect(answer).toMatch(/read all 1 line[^]*> n=1 user=anna/);
});

test("a workload's own secret is masked if another system knows it", async () => {
  const engine = definePlugin({
    id: "engine",
    title: "Engine",
    settings: z.object({}),
    detect: () => ({}),
    connect: () => null,
    tools: [],
    facets: {
      async maskSecretsOf(origins) {
        if (origins.some(({ namespace, names }) => namespace === "home" && names.includes("web")))
          maskSecrets(["shapeless-41"]);
      },
    },
  });
  const streams = [stream({ namespace: "home", container: "web" }, ["connecting with shapeless-41"])];
  const server = await startTestServer({
    plugins: [loki, engine],
    env: { LOKI_URL: await serve(lokiStandIn({ streams })) },
  });
  onTestFinished(() => server.close());
  const ask = (query: string) => server.ask("loki_query", { query });
  expect(await ask('{container="web"} | line_format "{{ __line__ | upper }}"')).toContain("CONNECTING WITH [redacted]");
  expect(await ask('count_over_time({container="web"} |= "shapeless-4" [1h])')).toContain("No series");
  expect(await server.ask("loki_search", { name: "web" })).toContain("connecting with [redacted]");
});

test("a masked number in a list of mixed items leaves the later fields in their place", async () => {
  const { ask } = await startLoki({ streams: [stream({ app: "web" }, ['{"a":[{"token":4815},2],"level":"error"}'])] });
  const query =
    '{app="web"} | json hidden="a[0].token", next="a[1]", level | line_format "{{.hidden}} {{.next}} {{.level}}"';
  expect(await ask("loki_query", { query })).toMatch(/^> \[redacted\] 2 error$/m);
});
