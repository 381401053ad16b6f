import { expect, test } from "vitest";
import { start, startNas } from "../../test/server.js";

const say = {
  description: "Print a text",
  run: ["printf", "[%s]", "{text}", "n={times}"],
  args: { text: {}, times: { type: "integer", min: 1, max: 5, default: 1 } },
  risk: "read",
};
const startLocal = (commands: object) => start({ settings: { systems: { host: { commands } } } });

test("lists commands with their arguments", async () => {
  expect(await (await startNas()).ask("host_commands")).toMatchInlineSnapshot(`
    "Named commands: 2.
    name | risk | hosts | args | description
    snapshots | read | nas | pool (one of tank; default tank) | ZFS snapshots of a pool, and the space that each holds
    scrub | routine | nas | pool (one of tank; default tank) | Start a scrub, which slows the pool for some hours"
  `);
});

test.each(["a; b", "$(echo x) `echo y` $HOME", `it's "so" \\`, "* {times} $& ~", "é ü"])(
  "%s stays one word",
  async (text) => {
    const server = await startLocal({ say });
    expect(await server.ask("host_commands", { name: "say", args: { text } })).toContain(`> [${text}][n=1]`);
  },
);

test("a value may start with a dash only after --", async () => {
  const server = await startLocal({ say, after: { ...say, run: ["printf", "[%s]", "--", "{text}"] } });
  expect(await server.fail("host_commands", { name: "say", args: { text: "--help" } })).toContain("as an option");
  expect(await server.ask("host_commands", { name: "after", args: { text: "--help" } })).toContain("[--][--help]");
});

test.each([
  [{}, "say needs text"],
  [{ text: "a\nb" }, "say needs text"],
  [{ text: "../x" }, "say needs text"],
  [{ text: "a", times: 6 }, "say needs times: integer 1..5"],
  [{ text: "a", time: 2 }, "Did you mean times?"],
  ["[1]", "JSON object"],
])("refuses the arguments %j", async (args, reason) => {
  expect(await (await startLocal({ say })).fail("host_commands", { name: "say", args })).toContain(reason);
});

test.each([
  [{ run: ["sudo", "sh", "-ec", "echo {text}"] }, "run as code"],
  [{ run: ["{text}"] }, "the program cannot be an argument"],
  [{ run: ["echo", "{other}"] }, "{other} is not in args"],
  [{ hosts: ["attic"] }, "attic is not in hosts"],
  [{ risk: undefined }, "risk"],
])("%j is a mistake in the settings", async (change, reason) => {
  expect(await (await startLocal({ say: { ...say, ...change } })).fail("host_commands")).toContain(reason);
});

test("a command that changes something runs only through the gate", async () => {
  const server = await startNas();
  expect(await server.fail("host_commands", { name: "scrub" })).toMatchInlineSnapshot(
    `"Nothing has run: scrub is a change (routine). Plan it with host_run name=scrub."`,
  );
  await server.ask("host_run", { name: "scrub" });
  expect(server.scripts.namedCommand).toBeUndefined();
  const { preview, result } = await server.change("host_run", { name: "scrub" });
  expect(preview).toContain("summary: Run scrub on nas: zpool scrub tank");
  expect(result).toContain("scrub on nas exited with 0");
  expect(server.scripts.namedCommand).toHaveLength(1);
});

test("a disruptive command does not run when the person declines", async () => {
  const commands = { drop: { description: "Drop caches", run: ["drop-caches"], risk: "disruptive" } };
  const server = await startNas({}, { commands }, { person: () => ({ action: "decline" }) });
  await expect(server.change("host_run", { name: "drop" })).rejects.toThrow(/Nothing has changed/);
  expect(server.scripts.namedCommand).toBeUndefined();
});
