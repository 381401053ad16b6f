import { expect, test } from "vitest";
import { startDemo } from "../../test/demo.js";

test("a log query is folded", async () => {
  const { ask } = await startDemo();
  expect(await ask("loki_query", { query: '{app="traefik"}', since: "50m", until: "20m" })).toMatchInlineSnapshot(`
    "Logs: read all 130 lines in the 30m up to 20m ago.
    Errors (quoted data):
    > (x10 like this, last 21m ago) "GET / HTTP/2.0" 503 20 "gitea@kubernetes" 0ms
    Other lines (quoted data):
    > (x120 like this) "GET /api/states HTTP/2.0" 200 939 "home-assistant@kubernetes" 22ms
    Last lines, newest 20m ago (quoted data):
    > "GET /api/states HTTP/2.0" 200 937 "home-assistant@kubernetes" 20ms
    > "GET /api/states HTTP/2.0" 200 938 "home-assistant@kubernetes" 21ms
    > "GET /api/states HTTP/2.0" 200 939 "home-assistant@kubernetes" 22ms"
  `);
});

test("a metric query gives values now, or statistics over a time", async () => {
  const { ask } = await startDemo();
  const query = 'sum by (service_name) (count_over_time({job=~".+"} |~ "(?i)error" [30m]))';
  expect(await ask("loki_query", { query })).toMatchInlineSnapshot(`
    "2 series now.
    service_name | value
    vaultwarden | 29
    zigbee2mqtt | 6"
  `);
  expect(await ask("loki_query", { query, since: "2h" })).toMatchInlineSnapshot(`
    "4 series in the last 2h, step 1m (steps without lines are left out).
    service_name | last | avg | max | trend | began | ended (in every row, min: 1)
    vaultwarden | 29 | 25.21 | 30 (1h1m ago) | rising from 12 to 29.96 | 1h30m ago | -
    zigbee2mqtt | 6 | 3.6 | 6 (4m ago) | rising from 1.429 to 5.714 | 24m ago | -
    gitea | 1 | 1 | 1 | flat | 40m ago | 11m ago
    journal | 1 | 1 | 1 | flat | 40m ago | 11m ago"
  `);
  expect(await ask("loki_query", { query: 'rate({app="none"}[5m])' })).toMatchInlineSnapshot(`
    "No series now: no line matches the query.
    Next: loki_labels"
  `);
});

test("an answer does not claim more than the query looked at", async () => {
  const { ask } = await startDemo();
  const query = 'count_over_time({app="gitea"} |= "ERROR" [1m])';
  expect(await ask("loki_query", { query, since: "7d" })).toContain(
    "Only 1m of every 2h was looked at. To cover all of it, write [2h].",
  );
  expect(await ask("loki_query", { query: 'rate({app="traefik"}[5m]) > 99' })).toContain("operators leave no series");
  expect(await ask("loki_query", { query: 'absent_over_time({app="traefik"}[5m])' })).toContain("are not absent");
});

test.each(["status >= 500", 'line_format "{{.path}}"'])("json on other lines, then %s, shows a line", async (stage) => {
  const { ask } = await startDemo();
  const answer = await ask("loki_query", { query: `{app="traefik"} | json | ${stage}` });
  expect(answer).toContain(`Check that the parser fits: "'GET /api/states`);
});

test("sort keeps its order", async () => {
  const { ask } = await startDemo();
  const query = 'sort(sum by (app) (count_over_time({app=~"traefik|gitea"}[1h])))';
  expect(await ask("loki_query", { query })).toMatch(/gitea[^]*traefik/);
});

test.each([
  ['rate({app="x"}[$__auto])', "Replace Grafana variables"],
  ["{app='x'}", "double quotes"],
  ['{app="x"} | limit 10', "Set lines"],
  ['{app="x"} | stats count() by level', "count_over_time"],
  ['increase({app="x"}[5m])', "Use count_over_time"],
  ['count_over_time({app="x"})', "Add a range"],
  ["error", "Start with a selector"],
  ['{app="x"} > 1', "count_over_time"],
  ['{app="x"} | line_format "{{ if .a }}b{{ end }}"', "A template may hold"],
  ['{app="x"} | logfmt | size > 20kb', "in capitals"],
  ['sum by (level) (rate({app="traefik"} | json [5m]))', '| __error__=""'],
  ['rate_counter({app="x"} | logfmt | unwrap n [5m])', "first_over_time"],
])("%s is answered with: %s", async (query, fix) => {
  const { fail } = await startDemo();
  expect(await fail("loki_query", { query })).toContain(fix);
});

test("Loki's refusals come with a fix", async () => {
  const { fail } = await startDemo();
  expect(await fail("loki_query", { query: '{app=~".*"}' })).toContain('Add a matcher such as job=~".+".');
  expect(await fail("loki_query", { query: '{app="x"}', since: "60d" })).toContain("Ask for a shorter time.");
});

test("the operator can turn LogQL off", async () => {
  const { fail, requests } = await startDemo({ LOKI_LOGQL: "false" });
  expect(await fail("loki_query", { query: '{app="traefik"}' })).toContain("turned off");
  expect(requests).toEqual([]);
});
