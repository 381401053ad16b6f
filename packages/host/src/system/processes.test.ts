import { expect, test } from "vitest";
import { shownCommand } from "./processes.js";

test.each([
  [["python3", "-m", "homeassistant", "--config", "/config"], "python3 -m homeassistant --config /config"],
  [["node", "server.js", "--port=3000"], "node server.js --port=3000"],
  [["/usr/bin/kvm", "-id", "101", "-name", "k3s-1"], "/usr/bin/kvm -id 101 -name k3s-1"],
  [["app", "--password", "two words"], "app --password [redacted]"],
  [["app", "-p", "hunter"], "app -p [redacted]"],
  [["app", "-phunter2"], "app [redacted]"],
  [["app", "--join=Zx81abc", "Qw12erty"], "app --join=[redacted] [redacted]"],
  [["app", "--secret", "/abc/def"], "app --secret [redacted]"],
  [["sh", "-c", "login admin hunter2"], "sh -c [redacted]"],
  [["worker: sync -k Zx81abc"], "worker: sync -k [redacted]"],
])("%j is shown as %s", (argv, shown) => {
  expect(shownCommand(argv)).toBe(shown);
});
