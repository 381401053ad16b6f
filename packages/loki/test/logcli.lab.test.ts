// Loki's server is not packaged for the lab. Its client, logcli, has the real LogQL parser and engine.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { startLoki, stream } from "./loki.js";
import { LINES, PIPELINES } from "./samples.js";

const logcli = (args: string[], input: string) =>
  execFileSync("logcli", args, { input, encoding: "utf8", stdio: "pipe" });

/** The lines that Loki's own engine lets through a query's filters. */
function filter(query: string, lines: string[]) {
  const output = logcli(["--stdin", "--quiet", "--output=raw", "query", query], `${lines.join("\n")}\n`);
  return output.split("\n").filter(Boolean).sort();
}

test.each(['a.c "q" \\d', "(a[b", '"} or {job=~".+', "`x`", "${x}^*?", "größe 😀", "foo|fob", "time out|timeout"])(
  "Loki's parser and engine take %s as text",
  async (text) => {
    const wanted = text.split("|").map((term) => `saw ${term.replace(/[a-z]/g, (letter) => letter.toUpperCase())}!`);
    const lines = [...wanted, 'abc "q" 1', "fox", "time"];
    const streams = [stream({ app: text }, lines), stream({ container: text }, ["other"])];
    const { ask, queries } = await startLoki({ streams });
    await ask("loki_search", { name: text, search: text });
    expect(queries()).toHaveLength(2);
    for (const query of queries()) {
      expect(logcli(["fmt"], query)).toContain("app");
      expect(filter(query.replace(/^.*\n/, ""), lines)).toEqual(wanted.sort());
    }
  },
);

test("the search for older errors catches them after a caller's own pipeline and comment", async () => {
  const errors = ["level=error msg=x", "E0102 10:00:00 sync", '"GET / HTTP/1.1" 502 12', "FATAL: out", "ValueError: y"];
  const routine = Array.from({ length: 12_000 }, () => "served");
  const { ask, queries } = await startLoki(
    { streams: [stream({ app: "web" }, [...errors, ...routine])] },
    { HOMELAB_TIMEOUT: "120" },
  );
  await ask("loki_query", { query: '{app="web"}', since: "6h" });
  const added = queries().at(-1)!.replace('{app="web"}', "");
  expect(filter(`!= "nothing" | logfmt # why${added}`, [...errors, "served"])).toEqual(errors.sort());
});

test.each(PIPELINES)("%s gives the lines that Loki's engine gives", async (pipeline) => {
  const { ask, queries } = await startLoki({ streams: [stream({ app: "web" }, LINES)] });
  const answer = await ask("loki_query", { query: `{app="web"} ${pipeline}`, lines: 20 });
  const ours = answer.split("\n").flatMap((line) => (line.startsWith("> ") ? line.slice(2) : []));
  expect(ours.length).toBeGreaterThan(0);
  expect(ours.sort()).toEqual(filter(pipeline, LINES));
  // What Loki was really asked must let those lines through.
  const narrowed = queries().at(-1)!.replace('{app="web"}', '|= ""');
  expect(filter(pipeline, filter(narrowed, LINES))).toEqual(ours);
});
