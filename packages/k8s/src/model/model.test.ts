import { expect, test } from "vitest";
import { minutesAgo, pod, running } from "../../test/objects.js";
import { podStatus } from "./pod-status.js";
import { parseQuantity, requestOf } from "./quantity.js";
import { matchesSelector, parseSelector } from "./selectors.js";

const waiting = (name: string, reason: string, rest = {}) => ({
  name,
  ready: false,
  restartCount: 0,
  state: { waiting: { reason } },
  ...rest,
});
const ended = (name: string, terminated: object) => ({ name, ready: false, restartCount: 0, state: { terminated } });
const twoInit = { initContainers: [{ name: "first" }, { name: "second" }] };
const initialising = (...initContainerStatuses: object[]) => ({
  spec: twoInit,
  status: {
    phase: "Pending",
    conditions: [],
    initContainerStatuses,
    containerStatuses: [waiting("app", "PodInitializing")],
  },
});

test.each([
  ["Running 1/1 0", {}],
  ["Init:1/2 0/1 0", initialising(ended("first", { exitCode: 0 }), running("second", { ready: false }))],
  ["Init:CrashLoopBackOff 0/1 4", initialising(waiting("first", "CrashLoopBackOff", { restartCount: 4 }))],
  ["Init:ExitCode:3 0/1 0", initialising(ended("first", { exitCode: 3 }))],
  ["OOMKilled 0/1 0", { status: { containerStatuses: [ended("app", { exitCode: 137, reason: "OOMKilled" })] } }],
  ["Evicted 0/1 0", { status: { phase: "Failed", reason: "Evicted", containerStatuses: undefined } }],
  ["Terminating 1/1 0", { metadata: { deletionTimestamp: minutesAgo(1) } }],
  [
    "SchedulingGated 0/1 0",
    {
      status: {
        phase: "Pending",
        containerStatuses: [],
        conditions: [{ type: "PodScheduled", reason: "SchedulingGated" }],
      },
    },
  ],
  [
    "Running 2/2 2",
    {
      spec: { initContainers: [{ name: "proxy", restartPolicy: "Always" }] },
      status: { initContainerStatuses: [running("proxy", { started: true, restartCount: 2 })] },
    },
  ],
  [
    "NotReady 1/2 0",
    {
      spec: { containers: [{ name: "job" }, { name: "app" }] },
      status: {
        conditions: [],
        containerStatuses: [ended("job", { exitCode: 0, reason: "Completed" }), running("app")],
      },
    },
  ],
])("a pod shows as %s", (expected, fields) => {
  const { status, ready, total, restarts } = podStatus(pod("a/b", fields));
  expect(`${status} ${ready}/${total} ${restarts}`).toBe(expected);
});

test("quantities", () => {
  expect(["250m", "2", "1.5Gi", "1k", "1e3", "1E", "500000n", "junk", undefined].map(parseQuantity)).toEqual([
    0.25,
    2,
    1.5 * 2 ** 30,
    1000,
    1000,
    1e18,
    0.0005,
    0,
    0,
  ]);
});

test("a request counts sidecars, and an init container only if it is the larger", () => {
  const asking = (cpu: string, rest = {}) => ({ name: cpu, resources: { requests: { cpu } }, ...rest });
  expect(
    requestOf(
      { containers: [asking("1")], initContainers: [asking("2", { restartPolicy: "Always" }), asking("2")] },
      "cpu",
    ),
  ).toBe(3);
  expect(requestOf({ containers: [asking("1")], initContainers: [asking("4")] }, "cpu")).toBe(4);
});

test.each([
  ["app=web", true],
  ["app==web, tier in (a, b)", true],
  ["app!=web", false],
  ["missing!=x,!missing,tier", true],
  ["tier notin (a)", false],
  ["constructor", false],
])("the selector %s", (text, expected) => {
  expect(matchesSelector(parseSelector(text), { app: "web", tier: "a" })).toBe(expected);
});
