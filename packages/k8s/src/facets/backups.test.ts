import { expect, test } from "vitest";
import { object } from "../../test/faults/objects.js";
import { loadCapture, observedOf } from "../../test/fixtures/captured.js";
import { DAY } from "../rules/observed.js";
import { intervalOf } from "../rules/schedule.js";
import { fromLonghorn, fromVelero, looksLikeBackup } from "./backups.js";

const { objects, now } = loadCapture();
const FULL = { ref: "k8s:PersistentVolumeClaim/faults/full" };

test("a Velero schedule gives its last clean backup, its failure and its claims", () => {
  const [nightly, recovered] = fromVelero(observedOf(objects, now));
  expect(nightly).toMatchObject({
    subject: "faults/nightly (Velero schedule)",
    failure: "PartiallyFailed with 3 errors",
    interval: DAY,
  });
  expect((now - nightly!.lastSuccess!) / DAY).toBeCloseTo(1.1, 1);
  expect(nightly!.covers).toContainEqual(FULL);
  expect(recovered!.failure).toBeUndefined();
});

test.each([
  [{ includedNamespaces: ["fau*"] }, true],
  [{ labelSelector: { matchLabels: { app: "hoarder" } } }, true],
  [{ labelSelector: { matchLabels: { app: "web" } } }, false],
  [{ excludedNamespaces: ["faults"] }, false],
  [{ includedResources: ["configmaps"] }, false],
  [{ snapshotVolumes: false }, false],
])("a backup of %j holds the claim's data: %s", (spec, isCovered) => {
  const manual = object("velero.io/v1", "Backup", "manual", { spec, status: { phase: "Completed" } });
  const { covers } = fromVelero(observedOf([...objects, manual], now)).at(-1)!;
  expect(covers.some(({ ref }) => ref === FULL.ref)).toBe(isCovered);
});

test("Longhorn's own backups count for their claims", () => {
  const status = { lastBackupAt: "2030-01-01T00:00:00Z", kubernetesStatus: { namespace: "faults", pvcName: "full" } };
  const observed = observedOf([...objects, object("longhorn.io/v1beta2", "Volume", "kept", { status })], now);
  expect(fromLonghorn(observed)).toEqual([
    { subject: "faults/full (Longhorn)", covers: [FULL], lastSuccess: Date.parse(status.lastBackupAt) },
  ]);
});

test("only CronJobs that look like backups are listed", () => {
  const { cronJobs } = observedOf(objects, now);
  expect(cronJobs.filter(looksLikeBackup).map(({ metadata }) => metadata.name)).toEqual(["db-backup"]);
});

test.each([
  ["0 3 * * 1-5", 3 * DAY],
  ["@daily", DAY],
  ["@every 24h", DAY],
  ["CRON_TZ=Asia/Tokyo 0 0/12 * * ?", DAY / 2],
  ["nonsense", undefined],
])("the longest wait of %s", (cron, interval) => {
  expect(intervalOf({ cron }, now)).toBe(interval);
});
