import { expect, test } from "vitest";
import { loadCapture, observedOf } from "../../test/fixtures/captured.js";
import { changesSince } from "./changes.js";

/** The changes to one subject, after the templates of `rollout` have been edited. */
function changesTo(subject: string, edit: (old: any, current: any) => unknown = () => {}, start = 0) {
  const { objects, now } = loadCapture();
  const sets = objects.filter(({ kind, metadata }) => kind === "ReplicaSet" && metadata.labels.app === "rollout");
  const revision = (number: string) =>
    sets.find(({ metadata }) => metadata.annotations["deployment.kubernetes.io/revision"] === number);
  edit(revision("1"), revision("2"));
  return changesSince(observedOf(objects, now), start)
    .filter((event) => event.subject === subject)
    .map(({ what }) => what);
}

const containerOf = (set: any) => set.spec.template.spec.containers[0];

test("a rollout names its image, and is not also called scaling", () => {
  expect(changesTo("faults/rollout")).toEqual([
    "created with lab/busybox:1",
    "rolled out: image lab/busybox:1 → localhost:5000/app:2",
  ]);
  expect(changesTo("faults/rollout", undefined, Infinity)).toEqual([]);
});

test("a changed field is named, and a changed secret is not shown", () => {
  const [, rollout] = changesTo("faults/rollout", (old, current) => {
    const settings = (memory: string, value: string) => ({
      resources: { limits: { memory } },
      env: [{ name: "DB_PASSWORD", value }],
    });
    Object.assign(containerOf(old), settings("1Gi", "canary-old-1f2e"));
    Object.assign(containerOf(current), settings("16Mi", "canary-new-3d4c"), { image: "lab/busybox:2" });
  });
  expect(rollout).toMatch(/^rolled out: image lab\/busybox:1 → 2, .*limits.memory: 1Gi → 16Mi, .*DB_PASSWORD/);
  expect(rollout).not.toContain("canary-");
});

test("a rollout restart and a rollback are told apart from a new version", () => {
  const restarted = changesTo("faults/rollout", (old, current) => {
    current.spec.template = {
      ...old.spec.template,
      metadata: { ...old.spec.template.metadata, annotations: { "kubectl.kubernetes.io/restartedAt": "now" } },
    };
  });
  expect(restarted).toContain("restarted by a rollout");
  const rolledBack = changesTo("faults/rollout", (old) => {
    old.metadata.annotations["deployment.kubernetes.io/revision"] = "3";
    old.metadata.creationTimestamp = "2020-01-01T00:00:00Z";
  });
  expect(rolledBack).toContain("rolled back: image localhost:5000/app:2 → lab/busybox:1");
});

test("restarts and node transitions", () => {
  expect(changesTo("faults/oom")).toContainEqual(
    expect.stringMatching(/^restarted after an OOM kill \(\d+ restarts? in all\)$/),
  );
  expect(changesTo("faults-down (Node)")).toContain("became not ready");
  expect(changesTo("faults-full (Node)")).toContain("came under DiskPressure");
});
