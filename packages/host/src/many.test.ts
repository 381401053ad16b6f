import { expect, test } from "vitest";
import { mount, smartLine, start } from "../test/server.js";
import { startDemo } from "./demo/index.js";
import { host } from "./index.js";

const BROKEN: Record<string, string[]> = {
  filesystems: [mount("/", { used: 99 })],
  smart: [smartLine("/dev/sda", { smart_status: { passed: false } })],
};

/** Sixty copies of the demo's pve1, of which the last has a full and failing disk. */
function startSixty() {
  const [sound, broken] = [startDemo(), startDemo((probe) => BROKEN[probe])];
  const plugin: typeof host = {
    ...host,
    connect: (values, context) =>
      host.connect(values, {
        ...context,
        run: (command, args, options) => (args.includes("h59") ? broken : sound).run(command, ["--", "pve1"], options),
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
