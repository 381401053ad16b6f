import { expect, test } from "vitest";
import { mount, smartLine, start } from "../test/server.js";
import { startDemo } from "./demo/index.js";
import { host } from "./index.js";

const BROKEN: Record<string, string[]> = {
  filesystems: [mount("/", { used: 99 })],
  smart: [smartLine("/dev/sda", { smart_status: { passed: false } })],
};

/** Sixty copies of the demo's pve1, of which the last has a full and failing disk. */
function startSixty(onStart = () => {}, printed: Record<string, string[]> = {}) {
  const [sound, broken] = [startDemo((probe) => printed[probe]), startDemo((probe) => BROKEN[probe])];
  const plugin: typeof host = {
    ...host,
    connect: (values, context) =>
      host.connect(values, {
        ...context,
        run: (command, args, options) => {
          onStart();
          return (args.includes("h59") ? broken : sound).run(command, ["--", "pve1"], options);
        },
      }),
  };
  const hosts = Array.from({ length: 60 }, (_, index) => `h${index}`);
  return start({ plugins: [plugin], settings: { systems: { host: { hosts } } } });
}

test.each(["host_status", "host_disk_usage", "host_disk_health"])("%s puts the host in trouble first", async (tool) => {
  const [summary, first] = (await (await startSixty()).ask(tool)).split("\n");
  expect(summary).toBe("60 of 60 hosts answered, 1 with problems, which come first.");
  expect(first).toContain("h59");
});

test("other work gets a turn while many hosts are being asked", async () => {
  let startedBeforeTurn: number | undefined;
  let started = 0;
  const server = await startSixty(() => {
    if (started++ === 0) setImmediate(() => (startedBeforeTurn = started));
  });
  await server.ask("host_status");
  expect(startedBeforeTurn).toBeLessThanOrEqual(2);
});

test("a gap that most hosts share is said once", async () => {
  const overview = await (await startSixty(undefined, { filesystems: [] })).ask("host_overview");
  expect(overview).toMatch(
    /Not checked: host: h0 filesystems: none could be measured \(so too h1, .* and 50 more\)\.$/,
  );
});
