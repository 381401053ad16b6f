// The fields of operators' objects that the rules read. Any may be absent.
import type { Condition, KubeObject, LabelSelector } from "../model/types.js";

interface Custom<Spec, Status = object> extends KubeObject {
  spec?: Partial<Spec>;
  status?: Partial<Status> & { conditions?: Condition[] };
}

export interface Reference {
  name: string;
  namespace?: string;
  kind?: string;
  port?: number | string;
}

export type HttpRoute = Custom<
  {
    hostnames: string[];
    rules: { matches?: { path?: { type?: string; value?: string } }[]; backendRefs?: Reference[] }[];
  },
  { parents: { parentRef: Reference; conditions?: Condition[] }[] }
>;

export type IngressRoute = Custom<{
  routes: { match?: string; services?: Reference[]; middlewares?: Reference[] }[];
  tls: { secretName?: string };
}>;

export type Certificate = Custom<
  { secretName: string; issuerRef: Reference },
  { notAfter: string; renewalTime: string; failedIssuanceAttempts: number }
>;

export type LonghornVolume = Custom<
  { numberOfReplicas: number },
  {
    state: string;
    robustness: string;
    lastDegradedAt: string;
    lastBackupAt: string;
    kubernetesStatus: { namespace?: string; pvcName?: string; pvName?: string };
  }
>;

export interface VeleroScope {
  includedNamespaces?: string[];
  excludedNamespaces?: string[];
  includedResources?: string[];
  labelSelector?: LabelSelector;
  snapshotVolumes?: boolean;
  defaultVolumesToFsBackup?: boolean;
}

export type VeleroBackup = Custom<
  VeleroScope,
  {
    phase: string;
    errors: number;
    failureReason: string;
    validationErrors: string[];
    startTimestamp: string;
    completionTimestamp: string;
  }
>;

export type VeleroSchedule = Custom<
  { schedule: string; paused: boolean; template: VeleroScope },
  { phase: string; lastBackup: string; lastSkipped: string; validationErrors: string[] }
>;

export type VeleroLocation = Custom<object, { phase: string; message: string }>;

/** What an operator keeps as declared, and reports on through conditions. */
export type Reconciled = Custom<{ suspend: boolean }, { listeners: { name: string; conditions?: Condition[] }[] }>;

export interface Webhook {
  failurePolicy?: string;
  clientConfig?: { service?: { name: string; namespace: string } };
  rules?: { apiGroups?: string[]; resources?: string[] }[];
  namespaceSelector?: LabelSelector;
  objectSelector?: LabelSelector;
}

/** Validating or mutating. */
export interface WebhookConfiguration extends KubeObject {
  webhooks?: Webhook[];
}
