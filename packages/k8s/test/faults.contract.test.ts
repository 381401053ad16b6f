import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { SOURCES } from "../src/facets/observe.js";
import { examine } from "../src/rules/index.js";
import { FAULTS, HEALTHY } from "./faults/catalogue.js";
import { object } from "./faults/objects.js";
import { observedOf } from "./fixtures/captured.js";

function definitionIn(file: string) {
  if (!process.env.CONTRACTS_DIR) throw new Error("Set CONTRACTS_DIR.");
  const { spec } = parse(readFileSync(join(process.env.CONTRACTS_DIR, file), "utf8"));
  const version = spec.versions.find(({ storage }: any) => storage);
  return { kind: spec.names.kind, group: spec.group, version: version.name, schema: version.schema.openAPIV3Schema };
}

const fieldAt = (schema: any, path: string) => path.split(".").reduce((at, name) => at?.properties?.[name], schema);

/** The paths in a value that the schema does not have, or has with another type. */
function strangersIn(value: any, schema: any, path: string): string[] {
  if (!schema || (schema.enum && !schema.enum.includes(value))) return [path];
  if (Array.isArray(value)) return value.flatMap((item) => strangersIn(item, schema.items, path));
  if (typeof value !== "object") return typeof value === schema.type.replace("integer", "number") ? [] : [path];
  return Object.entries(value).flatMap(([name, field]) =>
    strangersIn(field, schema.properties?.[name], `${path}.${name}`),
  );
}

const SCOPE =
  "includedNamespaces excludedNamespaces includedResources labelSelector snapshotVolumes defaultVolumesToFsBackup".split(
    " ",
  );
const READ = {
  "cert-manager/certificate-crd.yaml":
    "spec.secretName spec.issuerRef.name status.notAfter status.renewalTime status.failedIssuanceAttempts status.conditions",
  "longhorn/volume-crd.yaml":
    "spec.numberOfReplicas status.robustness status.lastDegradedAt status.lastBackupAt status.kubernetesStatus.namespace status.kubernetesStatus.pvcName status.conditions",
  "velero/backups-crd.yaml": `status.phase status.errors status.failureReason status.validationErrors status.startTimestamp ${SCOPE.map((name) => `spec.${name}`).join(" ")}`,
  "velero/schedules-crd.yaml": `spec.schedule spec.paused status.phase status.lastBackup status.lastSkipped status.validationErrors ${SCOPE.map((name) => `spec.template.${name}`).join(" ")}`,
  "velero/backupstoragelocations-crd.yaml": "status.phase status.message",
};

test.each(Object.entries(READ))("%s has the fields that are read, and fits the planted objects", (file, fields) => {
  const { kind, group, version, schema } = definitionIn(file);
  expect(Object.values(SOURCES).flat()).toContain(`${kind}.${group}`);
  expect(fields.split(" ").filter((path) => !fieldAt(schema, path))).toEqual([]);

  const planted = [...HEALTHY, ...FAULTS.flatMap(({ objects }) => objects)].filter(
    (each) => each.kind === kind && each.apiVersion === `${group}/${version}`,
  );
  expect(planted).not.toEqual([]);
  for (const { spec = {}, status } of planted) expect(strangersIn({ spec, status }, schema, kind)).toEqual([]);
});

test("of Velero's phases, exactly the failed ones are reported", () => {
  const phases: string[] = fieldAt(definitionIn("velero/backups-crd.yaml").schema, "status.phase").enum;
  const reported = phases.filter((phase) => {
    const status = { phase, startTimestamp: new Date().toISOString() };
    return examine(observedOf([object("velero.io/v1", "Backup", "manual", { status })], Date.now())).length > 0;
  });
  expect(reported).toEqual([
    "FailedValidation",
    "WaitingForPluginOperationsPartiallyFailed",
    "FinalizingPartiallyFailed",
    "PartiallyFailed",
    "Failed",
  ]);
});
