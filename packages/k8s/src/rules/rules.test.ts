import { beforeEach, describe, expect, test } from "vitest";
import { condition, type Manifest, object } from "../../test/faults/objects.js";
import { type Capture, loadCapture, observedOf } from "../../test/fixtures/captured.js";
import { examine, examineMeasured } from "./index.js";
import { DAY, HOUR, type Kinds, MINUTE, SECOND } from "./observed.js";

let lab: Capture;
beforeEach(() => void (lab = loadCapture()));

const ago = (milliseconds: number) => new Date(lab.now - milliseconds).toISOString();
const find = (kind: string, name: string) =>
  lab.objects.find((each) => each.kind === kind && each.metadata.name === name)!;
const podsOf = (app: string) =>
  lab.objects.filter(({ kind, metadata }) => kind === "Pod" && metadata.labels?.app === app);
const drop = (unwanted: (each: Manifest) => boolean) => (lab.objects = lab.objects.filter((each) => !unwanted(each)));
const findings = (unseen: (keyof Kinds)[] = []) => examine(observedOf(lab.objects, lab.now, unseen));
const about = (name: string) => findings().find(({ subject }) => subject === `faults/${name}`);
const ended = (start: number, end: number, exitCode = 1, reason = "Error") => ({
  terminated: { exitCode, reason, startedAt: ago(start), finishedAt: ago(end) },
});
const running = (length: number) => ({ running: { startedAt: ago(length) } });

/** Puts the container of the healthy Deployment `web` into another state. */
function setWeb(status: Manifest) {
  const [pod] = podsOf("web");
  Object.assign(pod!.status.containerStatuses[0], status);
}

describe("a probe that the kubelet cannot run", () => {
  const NO_CURL = `rpc error: code = Unknown desc = failed to exec in container: failed to start exec "${"ad1f".repeat(16)}": OCI runtime exec failed: exec failed: unable to start container process: exec: "curl": executable file not found in $PATH`;

  function plant(kind: string, probe: Manifest, error: string, age = MINUTE) {
    const [pod] = podsOf("web");
    const container = pod!.spec.containers[0];
    container[`${kind.toLowerCase()}Probe`] = probe;
    lab.objects.push({
      apiVersion: "v1",
      kind: "Event",
      metadata: { name: "probe", namespace: "faults" },
      involvedObject: { kind: "Pod", uid: pod!.metadata.uid, fieldPath: `spec.containers{${container.name}}` },
      type: "Warning",
      reason: "Unhealthy",
      lastTimestamp: ago(age),
      message: `(combined from similar events): ${kind} probe errored and resulted in unknown state: ${error}`,
    });
  }

  test("is a warning if it checks liveness", () => {
    plant("Liveness", { exec: { command: ["curl"] } }, NO_CURL);
    expect(about("web")).toMatchObject({
      severity: "warning",
      problem: 'liveness probe cannot run, so a hang would go unnoticed: command "curl" not found',
    });
  });

  test("keeps a container from ever starting", () => {
    plant("Startup", { httpGet: { port: "ui" } }, 'strconv.Atoi: parsing "ui": invalid syntax');
    setWeb({ ready: false, started: false });
    expect(about("web")).toMatchObject({
      severity: "critical",
      problem: "startup probe cannot run, so it never becomes ready: port ui is not a port name of the container",
    });
  });

  test.each([
    ["that met a stopping container", "cannot exec in a stopped container", MINUTE],
    ["that has since worked", NO_CURL, HOUR],
  ])("is not one %s", (_, error, age) => {
    plant("Liveness", { exec: { command: ["curl"] } }, error, age);
    expect(about("web")).toBeUndefined();
  });
});

describe("a crash loop", () => {
  test.each([
    [
      "backing off",
      () => ({ state: { waiting: { reason: "CrashLoopBackOff" } }, lastState: ended(9 * SECOND, 5 * SECOND) }),
      true,
    ],
    ["just ended", () => ({ state: ended(9 * SECOND, 5 * SECOND), lastState: ended(99 * SECOND, 95 * SECOND) }), false],
    [
      "running and ready for a moment",
      () => ({ state: running(2 * SECOND), lastState: ended(99 * SECOND, 95 * SECOND) }),
      true,
    ],
    [
      "two minutes into a run that lasts three",
      () => ({ state: running(2 * MINUTE), lastState: ended(7 * MINUTE, 4 * MINUTE) }),
      true,
    ],
  ])("is seen while %s", (_, status, isPrevious) => {
    setWeb({ restartCount: 5, ...status() });
    expect(about("web")).toMatchObject({
      problem: "crash loop x5, exit 1",
      severity: "critical",
      testimony: { run: { isPrevious } },
    });
  });

  test.each([
    [
      "a restart from last week",
      () => ({ state: running(7 * DAY), lastState: ended(7 * DAY + SECOND, 7 * DAY, 137, "OOMKilled") }),
    ],
    ["a loop that has ended", () => ({ state: running(3 * MINUTE), lastState: ended(242 * SECOND, 240 * SECOND) })],
    ["a node's reboot", () => ({ state: running(5 * SECOND), lastState: ended(5 * MINUTE, MINUTE, 255, "Unknown") })],
  ])("is not %s", (_, status) => {
    setWeb({ restartCount: 30, ...status() });
    expect(about("web")).toBeUndefined();
  });

  test("that is slow, or a recent OOM kill, is a warning", () => {
    setWeb({ restartCount: 7, state: running(20 * MINUTE), lastState: ended(HOUR, 20 * MINUTE, 139) });
    expect(about("web")).toMatchObject({
      severity: "warning",
      problem: "restarted 20m ago; crashed x7 after 40m, exit 139 (segfault)",
    });
    setWeb({ restartCount: 1, lastState: ended(9 * DAY, 20 * MINUTE, 137, "OOMKilled") });
    expect(about("web")?.problem).toBe("restarted 20m ago; OOM-killed x1, no limit: the node ran out of memory");
  });
});

describe("pods", () => {
  test("one that has only just started is not called unready", () => {
    podsOf("unready")[0]!.status.containerStatuses[0].state = running(20 * SECOND);
    expect(about("unready")).toBeUndefined();
  });

  test("those that still say ready on a silent node are down", () => {
    podsOf("web")[0]!.spec.nodeName = "faults-down";
    expect(about("web")).toMatchObject({ severity: "critical", problem: "node faults-down is not ready" });
  });

  test("an eviction that was made good matters for an hour, and a shutdown's leftovers never", () => {
    const leftover = structuredClone(find("Pod", "evicted"));
    leftover.metadata = { ...podsOf("web")[0]!.metadata, name: "web-old", uid: "old" };
    lab.objects.push(leftover);
    expect(about("web")).toMatchObject({ severity: "warning", problem: expect.stringMatching(/^lost 1 pod.*evicted/) });
    leftover.status.reason = "Terminated";
    expect(about("web")).toBeUndefined();
    leftover.status.reason = "Evicted";
    lab.now += 2 * HOUR;
    expect(about("web")).toBeUndefined();
  });

  test("an init container that never ends is reported with its log", () => {
    Object.assign(podsOf("init")[0]!.status.initContainerStatuses[0], {
      state: running(20 * MINUTE),
      restartCount: 0,
      lastState: {},
    });
    expect(about("init")).toMatchObject({
      problem: "init container migrate: still running after 20m",
      testimony: { run: { container: "migrate" } },
    });
  });

  test("what no rule knows is given in Kubernetes' own words", () => {
    podsOf("pull")[0]!.status.containerStatuses[0].state = {
      waiting: { reason: "NewKindOfError", message: "the moon is full" },
    };
    expect(about("pull")?.problem).toBe('cannot start (NewKindOfError): "the moon is full"');
    drop(({ kind }) => kind === "Event");
    lab.now += HOUR;
    expect(about("no-map")?.problem).toMatch(/^not ready 1h\S* \(ContainerCreating\)$/);
  });

  test("a cordoned node is no fault, but explains a pod that needs it", () => {
    find("Node", "faults-voter").spec.unschedulable = true;
    expect(about("taint")?.problem).toBe("pending; node faults-voter is cordoned");
    expect(findings().map(({ subject }) => subject)).not.toContain("faults-voter (Node)");
  });
});

describe("jobs", () => {
  test("a failure from last week is history", () => {
    lab.now += 7 * DAY;
    expect(about("import (Job)")).toBeUndefined();
  });

  test("a CronJob is well again once a run succeeds", () => {
    find("CronJob", "db-backup").status.lastSuccessfulTime = ago(-SECOND);
    expect(about("db-backup (CronJob)")).toBeUndefined();
  });

  test("a nightly job is late only once it is late in every time zone", () => {
    const { spec, status } = find("CronJob", "late");
    spec.schedule = "0 3 * * *";
    // 03:00 for a controller two hours east of UTC.
    status.lastScheduleTime = status.lastSuccessfulTime = "2030-01-01T01:00:00Z";
    lab.now = Date.parse("2030-01-02T00:30:00Z");
    expect(about("late (CronJob)")).toBeUndefined();
    lab.now = Date.parse("2030-01-02T01:30:00Z");
    expect(about("late (CronJob)")?.problem).toBe('missed its schedule "0 3 * * *", last started 1d ago');
  });
});

describe("services", () => {
  test("an operator's or a headless one may select nothing", () => {
    const { metadata, spec } = find("Service", "typo");
    spec.selector = { component: "kube-scheduler" };
    expect(about("typo (Service)")?.problem).toBe("no endpoints; no pod has component=kube-scheduler");
    spec.clusterIP = "None";
    expect(about("typo (Service)")).toBeUndefined();
    spec.clusterIP = "10.96.0.9";
    metadata.ownerReferences = [{ kind: "Cluster", name: "postgres", controller: true }];
    expect(about("typo (Service)")).toBeUndefined();
  });

  test("a selector with the wrong key is shown beside the right one", () => {
    find("Service", "typo").spec.selector = { "app.kubernetes.io/name": "probed" };
    expect(about("typo (Service)")?.problem).toBe(
      "no endpoints; selects app.kubernetes.io/name=probed, nearest pod has app=probed",
    );
  });

  test("an undeclared port that the pod mentions is believed", () => {
    podsOf("probed")[0]!.spec.containers[0].args = ["--metrics=:8080"];
    expect(about("port-number (Service)")).toBeUndefined();
  });
});

test("what could not be listed is never called missing", () => {
  const problems = findings(["services", "claims", "storageClasses", "nodes", "middlewares", "ingressClasses"]).map(
    ({ problem }) => problem,
  );
  expect(
    problems.filter((problem) => /(?:Service|claim|node|Middleware|IngressClass) \S+ does not exist/.test(problem)),
  ).toEqual([]);
  expect(problems).toContain("pending; no node fits: \"persistentvolumeclaim 'photos' not found\"");
});

test("pods are still counted to their Deployment without ReplicaSets, and reported without Deployments", () => {
  expect(findings(["replicaSets"]).filter(({ subject }) => subject.startsWith("faults/crash"))).toMatchObject([
    { subject: "faults/crash" },
  ]);
  expect(findings(["deployments"]).filter(({ subject }) => subject.startsWith("faults/crash"))).toHaveLength(1);
});

test("Flux releases that only wait for a failed one, or are suspended, are not further problems", () => {
  const release = (name: string, reason: string, spec = {}) =>
    object("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, {
      spec,
      status: { conditions: [{ ...condition("Ready", "False", reason), lastTransitionTime: ago(DAY) }] },
    });
  lab.objects.push(release("waiting", "DependencyNotReady"), release("parked", "InstallFailed", { suspend: true }));
  expect(findings().flatMap(({ subject }) => subject.match(/.*HelmRelease.*/) ?? [])).toEqual([
    "faults/chart (HelmRelease)",
  ]);
});

test("a certificate that no operator renews is reported from a week before it expires", () => {
  const problemsWith = (left: number) =>
    examineMeasured(
      observedOf(lab.objects, lab.now),
      [],
      new Map([["faults/absent-tls", { exists: true, notAfter: lab.now + left }]]),
    ).map(({ problem }) => problem);
  expect(problemsWith(30 * DAY)).toEqual([]);
  expect(problemsWith(4 * DAY)).toEqual(["the certificate in Secret absent-tls expires in 4d"]);
  expect(problemsWith(-4 * DAY)).toEqual(["the certificate in Secret absent-tls expired 4d ago"]);
});
