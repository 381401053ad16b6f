import { expect, it } from "vitest";
import { toContainer } from "../container.js";
import { demoEngine } from "../demo/index.js";
import { summaryOf } from "../demo/views.js";
import { faultOf } from "./rules.js";
import { explainStartError } from "./start-error.js";

const hoursAgo = (hours: number) => new Date(Date.now() - hours * 3_600_000 - 1000).toISOString();

function problemOf(State: object, { policy = "no", restarts = 0, Config = {} } = {}) {
  const details = demoEngine().container("n8n");
  Object.assign(details.State, { Status: "exited", FinishedAt: hoursAgo(5) }, State);
  Object.assign(details.Config, Config);
  Object.assign(details, { RestartCount: restarts }).HostConfig.RestartPolicy = { Name: policy };
  return faultOf({ container: toContainer(summaryOf(details)), details, events: [], all: [] })?.problem;
}

it.each([
  ["finished", { ExitCode: 0 }, {}],
  ["stopped by SIGTERM", { ExitCode: 143 }, {}],
  ["stopped, answering with exit 1", { ExitCode: 1 }, { policy: "unless-stopped" }],
  ["crashed and was left so weeks ago", { ExitCode: 1, FinishedAt: hoursAgo(400) }, {}],
  ["a shell that someone left", { ExitCode: 127 }, { Config: { AttachStdin: true } }],
  ["restarted last week", { Status: "running" }, { restarts: 40 }],
  ["restarted once just now", { Status: "running", StartedAt: hoursAgo(0) }, { restarts: 1 }],
  ["stopped while unhealthy", { ExitCode: 0, Health: { Status: "unhealthy" } }, {}],
])("is healthy: %s", (_, state, rest) => expect(problemOf(state, rest)).toBeUndefined());

it.each([
  [{ ExitCode: 139 }, { policy: "on-failure", restarts: 5 }, "exit 139 (segfault) 5h ago after 5 restarts"],
  [{ ExitCode: 137, OOMKilled: true }, {}, "OOM-killed 5h ago, no limit, so the host ran out"],
  [{ Status: "restarting", ExitCode: 0 }, { policy: "always", restarts: 9 }, "restarting x9, exit 0"],
  [{ ExitCode: 128, Error: "network lan not found" }, { policy: "always" }, 'cannot start: "network lan not found"'],
  [
    {
      Status: "running",
      Health: {
        Status: "unhealthy",
        Log: [{ ExitCode: 7, Output: "% Total  % Received\n0 0\ncurl: (7) Failed to connect" }],
      },
    },
    {},
    'unhealthy: "curl: (7) Failed to connect"',
  ],
])("names %j", (state, rest, problem) => expect(problemOf(state, rest)).toBe(problem));

it.each([
  [
    "failed to bind host port for 0.0.0.0:53:172.18.0.2:53/tcp: address already in use",
    "port 53 was taken by a host process",
  ],
  ["failed to bind host port 0.0.0.0:53/udp: address already in use", "port 53 was taken by a host process"],
  [
    'invalid mount config for type "bind": bind source path does not exist: /mnt/nas',
    "mount source /mnt/nas does not exist",
  ],
  [
    'runc create failed: unable to start container process: exec: "/run.sh": permission denied: unknown',
    'command "/run.sh" is not executable',
  ],
])("explains %s", (error, words) => expect(explainStartError(error, [])).toBe(words));
