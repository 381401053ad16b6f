import { beforeEach, describe, expect, test } from "vitest";
import { startDemo } from "../../test/demo.js";
import { freezeTime, secondsAgo, startLoki, stream } from "../../test/loki.js";
import { lokiStandIn } from "../demo/server.js";

beforeEach(() => freezeTime());

const repeat = (times: number, text: (index: number) => string) =>
  Array.from({ length: times }, (_, index) => text(index));
const quoted = (answer: string) => answer.split("\n").flatMap((line) => /^> (.*)/.exec(line)?.[1] ?? []);

describe("the demo lab", () => {
  test("an app's errors come first, across its pods", async () => {
    const { ask } = await startDemo();
    expect(await ask("loki_search", { name: "zigbee2mqtt", since: "3h" })).toMatchInlineSnapshot(`
      "app=zigbee2mqtt: read all 90 lines in the last 3h.
      Errors (quoted data):
      > (x6 like this, last 4m ago) [zigbee2mqtt-7f8b6d9c54-m4tzp] error: Failed to open the adapter /dev/ttyUSB0: no valid USB adapter found
      Other lines (quoted data):
      > (x77 like this) [zigbee2mqtt-6c9d7b5f48-w2xkq] info: z2m:mqtt: MQTT publish: topic 'zigbee2mqtt/hall', payload '{"linkquality":126}'
      > (x6 like this) [zigbee2mqtt-7f8b6d9c54-m4tzp] info: z2m: Connecting to mqtt://z2m:[redacted]@mosquitto:1883
      > [zigbee2mqtt-6c9d7b5f48-w2xkq] info: z2m: Stopping Zigbee2MQTT
      Last lines, newest 4m ago (quoted data):
      > [zigbee2mqtt-7f8b6d9c54-m4tzp] error: Failed to open the adapter /dev/ttyUSB0: no valid USB adapter found
      > [zigbee2mqtt-7f8b6d9c54-m4tzp] info: z2m: Connecting to mqtt://z2m:[redacted]@mosquitto:1883
      > [zigbee2mqtt-7f8b6d9c54-m4tzp] error: Failed to open the adapter /dev/ttyUSB0: no valid USB adapter found"
    `);
  });

  test("with nothing in the last hour, it reads a week", async () => {
    const { ask } = await startDemo();
    expect(await ask("loki_search", { name: "restic" })).toMatchInlineSnapshot(`
      "app=restic: read all 6 lines in the last 7d.
      Last lines, newest 9h ago (quoted data):
      > [restic-29302120-n5qrt] using RESTIC_PASSWORD=[redacted]
      > [restic-29302120-n5qrt] Fatal: unable to create lock in backend: repository is already locked exclusively
      > [restic-29303120-b9wzd] using RESTIC_PASSWORD=[redacted]
      > [restic-29303120-b9wzd] Fatal: unable to create lock in backend: repository is already locked exclusively
      > [restic-29304120-x7k2p] using RESTIC_PASSWORD=[redacted]
      > [restic-29304120-x7k2p] Fatal: unable to create lock in backend: repository is already locked exclusively"
    `);
  });

  test("an empty answer says what was searched, and a slip suggests the name", async () => {
    const { ask, fail } = await startDemo();
    expect(await ask("loki_search", { name: "sonarr", search: "timeout", since: "2h" })).toMatchInlineSnapshot(
      `"compose_service=sonarr: no lines with "timeout" in the last 2h."`,
    );
    expect(await fail("loki_search", { name: "sonar2" })).toMatchInlineSnapshot(
      `"No log stream named "sonar2". Did you mean sonarr?"`,
    );
    expect(await fail("loki_search", { name: "sonarr", since: "1h", until: "2h" })).toMatchInlineSnapshot(
      `"since (1h ago) is not before until (2h ago)"`,
    );
  });
});

describe("finding streams", () => {
  test.each([
    { container: "/plex" },
    { unit: "plex.service" },
    { job: "media/plex" },
    { pod: "plex-0" },
    { pod: "plex-7f8b6d9c54-m4tzp" },
    { k8s_pod_name: "plex-29304120-x7k2p" },
    { compose_service: "plex" },
    { service_name: "Plex" },
    { host: "plex" },
  ])("by %o, leaving out a longer name", async (labels) => {
    const other = Object.fromEntries(
      Object.entries(labels).map(([key, value]) => [key, value.replace(/plex/i, "plex-exporter")]),
    );
    const { ask } = await startLoki({ streams: [stream(labels as {}, ["mine"]), stream(other, ["not mine"])] });
    expect(quoted(await ask("loki_search", { name: "plex" }))).toEqual(["mine"]);
  });

  test("streams that name it in different labels are all read, each once", async () => {
    const { ask } = await startLoki({
      streams: [
        stream({ app: "db", container: "db", pod: "db-0" }, ["in the cluster"], 90),
        stream({ container: "db" }, ["in Docker"]),
      ],
    });
    expect(await ask("loki_search", { name: "db" })).toMatchInlineSnapshot(`
      "app=db or container=db: read all 2 lines in the last 1h.
      Last lines, newest 1m ago (quoted data):
      > in the cluster
      > in Docker"
    `);
  });

  test("a namespace narrows it, and the operator's labels count", async () => {
    const streams = ["home", "dev"].map((namespace) => stream({ namespace, thing: "db" }, [namespace]));
    const { ask } = await startLoki({ streams }, { LOKI_NAME_LABELS: "thing" });
    expect(quoted(await ask("loki_search", { name: "dev/db" }))).toEqual(["dev"]);
    expect(quoted(await ask("loki_search", { name: "db" }))).toEqual(["[home] home", "[dev] dev"]);
  });

  test.each(['a.c "q" \\d', "(a[b", '"} or {job=~".+', "`x`"])(
    "%s stays text, as a name and as a search",
    async (text) => {
      const streams = [
        stream({ app: text }, [`saw ${text}`, 'abc "q" 1']),
        stream({ app: 'abc "q" 1', job: "x" }, [`also ${text}`]),
      ];
      const { ask } = await startLoki({ streams });
      expect(quoted(await ask("loki_search", { name: text, search: text.toUpperCase() }))).toEqual([`saw ${text}`]);
    },
  );
});

describe("paging", () => {
  test.each([4, 5, 7])("pages of %i lose and repeat nothing, with equal and adjacent nanoseconds", async (pageSize) => {
    const base = secondsAgo(60);
    const streams = ["a", "b", "c"].map((filename) => ({
      labels: filename === "c" ? { container: "web", filename } : { app: "web", filename },
      lines: repeat(20, (index) => `${filename}${index}`).map((text, index): [bigint, string] => [
        base + BigInt(index),
        text,
      ]),
    }));
    const { ask } = await startLoki({ streams } as never, { LOKI_PAGE_SIZE: String(pageSize) });
    const answer = await ask("loki_search", { name: "web", lines: 100 });
    expect(quoted(answer).sort()).toEqual(streams.flatMap(({ lines }) => lines.map(([, text]) => text)).sort());
    expect(answer).toContain("read all 60 lines");
  });

  test.each([2, 3, 4, 5])("after a full page of %i the next stays in its hour, and nothing is lost", async (size) => {
    const hour = 3_600_000_000_000n;
    const top = (secondsAgo(0) / hour - 1n) * hour;
    const times = [3n, 1n, 0n].flatMap((back) => [-2n, -1n, 0n, 1n, 2n].map((off) => top - back * hour + off));
    const streams = [{ labels: { app: "web" }, lines: times.map((time, n): [bigint, string] => [time, `line ${n}`]) }];
    const { ask, requests } = await startLoki({ streams }, { LOKI_PAGE_SIZE: String(size) });
    const answer = await ask("loki_search", { name: "web", lines: 100, since: "6h" });
    expect(quoted(answer)).toEqual(times.map((_, n) => `line ${n}`));
    const { searchParams } = requests.filter(({ pathname }) => pathname.endsWith("/query_range"))[1]!;
    const [start, end] = ["start", "end"].map((name) => BigInt(searchParams.get(name)!));
    expect(start! / hour).toBe((end! - 1n) / hour);
  });

  test("more lines at one instant than a page holds are passed, and it says so", async () => {
    const burst = repeat(5, (index) => `burst ${index}`).map((text): [bigint, string] => [secondsAgo(60), text]);
    const streams = [{ labels: { app: "web" }, lines: [[secondsAgo(90), "before"] as [bigint, string], ...burst] }];
    const { ask } = await startLoki({ streams }, { LOKI_PAGE_SIZE: "3" });
    expect(await ask("loki_search", { name: "web" })).toMatchInlineSnapshot(`
      "app=web: read 4 lines in the last 1h.
      At least 3 lines share one timestamp; any more of them were not read.
      Last lines, newest 1m ago (quoted data):
      > before
      > burst 2
      > burst 3
      > burst 4"
    `);
  });

  test("an error behind 30,000 routine lines is found", async () => {
    const lines = ["ERROR disk is full", "INFO 0 errors", ...repeat(30_000, (index) => `INFO served request ${index}`)];
    const { ask } = await startLoki({ streams: [stream({ app: "web" }, lines)] }, { HOMELAB_TIMEOUT: "120" });
    expect(await ask("loki_search", { name: "web", since: "12h" })).toMatchInlineSnapshot(`
      "app=web: read the newest 10000 lines in the last 12h, back to 2h47m ago.
      The rest was searched for errors only: 1 found.
      Errors (quoted data):
      > (8h ago) ERROR disk is full
      Other lines (quoted data):
      > (x10000 like this) INFO served request 29999
      Last lines, newest 1m ago (quoted data):
      > INFO served request 29997
      > INFO served request 29998
      > INFO served request 29999"
    `);
  });

  test("a later page that fails leaves what was read", async () => {
    const app = lokiStandIn({
      streams: [
        stream(
          { app: "web" },
          repeat(9, (index) => `line ${index}`),
        ),
      ],
    });
    let pages = 0;
    const fetch = (request: Request) =>
      request.url.includes("query_range") && pages++ > 0
        ? new Response("too many outstanding requests", { status: 500 })
        : app.fetch(request);
    const { ask, url } = await startLoki({ fetch }, { LOKI_PAGE_SIZE: "3" });
    expect((await ask("loki_search", { name: "web" })).replaceAll(url, "URL")).toMatchInlineSnapshot(`
      "app=web: read the newest 2 lines in the last 1h, back to 1m ago.
      Older lines were not read: Loki at URL answered 500: too many outstanding requests
      The rest could not be searched for errors: Loki at URL answered 500: too many outstanding requests
      Last lines, newest 1m ago (quoted data):
      > line 7
      > line 8"
    `);
  });
});

describe("a search does not confirm a guess at a secret", () => {
  const key = [
    "-----BEGIN PRIVATE KEY-----",
    "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7",
    "-----END PRIVATE KEY-----",
  ];
  const lines = [...repeat(12, () => "login password=hunter2xyz"), ...key, "ready"];

  test.each([
    ["hunter2", "hunter3", {}],
    ["password=hunter2", "password=hunter3", { since: "2h" }],
    ["hunter2|ready", "hunter3|ready", { lines: 1 }],
    ["MIIEvQ", "MIIEvX", {}],
  ])("%s answers as %s does", async (right, wrong, rest) => {
    const { ask } = await startLoki({ streams: [stream({ app: "web" }, lines)] }, { LOKI_PAGE_SIZE: "5" });
    const answerTo = async (search: string) =>
      (await ask("loki_search", { name: "web", search, ...rest })).replace(search, "GUESS");
    expect(await answerTo(right)).toBe(await answerTo(wrong));
  });
});

test("errors name the setting that is missing", async () => {
  const streams = [stream({ app: "web" }, ["up"])];
  const anonymous = await startLoki({ streams, tenant: "lab" });
  expect(await anonymous.fail("loki_search", { name: "web" })).toContain(
    "401: no org id. Set the tenant (LOKI_TENANT).",
  );
  const greedy = await startLoki({ streams, tenant: "lab" }, { LOKI_TENANT: "lab", LOKI_PAGE_SIZE: "9000" });
  expect(await greedy.fail("loki_search", { name: "web" })).toContain("Lower the page size");
});
