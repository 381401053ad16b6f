import type * as k8s from "@kubernetes/client-node";

/** A generated type as it arrives in JSON, where times are text. */
export type Wire<T> = T extends Date ? string : T extends object ? { [Key in keyof T]: Wire<T[Key]> } : T;

export type Metadata = Wire<k8s.V1ObjectMeta> & { name: string };

export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
}

export type Served<T> = KubeObject & Omit<Wire<T>, keyof KubeObject>;

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
}

/** An object of a kind that is not known here, such as a custom resource. */
export interface AnyObject extends KubeObject {
  spec?: Record<string, unknown>;
  status?: Record<string, unknown> & { conditions?: Condition[] };
}

export interface KnownKinds {
  ConfigMap: Served<k8s.V1ConfigMap>;
  ControllerRevision: Served<k8s.V1ControllerRevision>;
  CronJob: Served<k8s.V1CronJob>;
  DaemonSet: Served<k8s.V1DaemonSet>;
  Deployment: Served<k8s.V1Deployment>;
  EndpointSlice: Served<k8s.V1EndpointSlice>;
  Event: Served<k8s.CoreV1Event>;
  HorizontalPodAutoscaler: Served<k8s.V2HorizontalPodAutoscaler>;
  Ingress: Served<k8s.V1Ingress>;
  Job: Served<k8s.V1Job>;
  Namespace: Served<k8s.V1Namespace>;
  Node: Served<k8s.V1Node>;
  PersistentVolume: Served<k8s.V1PersistentVolume>;
  PersistentVolumeClaim: Served<k8s.V1PersistentVolumeClaim>;
  Pod: Served<k8s.V1Pod>;
  PodDisruptionBudget: Served<k8s.V1PodDisruptionBudget>;
  ReplicaSet: Served<k8s.V1ReplicaSet>;
  ResourceQuota: Served<k8s.V1ResourceQuota>;
  Secret: Served<k8s.V1Secret>;
  Service: Served<k8s.V1Service>;
  ServiceAccount: Served<k8s.V1ServiceAccount>;
  StatefulSet: Served<k8s.V1StatefulSet>;
  StorageClass: Served<k8s.V1StorageClass>;
}

export type ObjectOf<Name> = Name extends keyof KnownKinds ? KnownKinds[Name] : AnyObject;

export type Pod = KnownKinds["Pod"];
export type Node = KnownKinds["Node"];
export type Event = KnownKinds["Event"];
export type Service = KnownKinds["Service"];
export type Workload = KnownKinds["Deployment" | "StatefulSet" | "DaemonSet" | "ReplicaSet" | "Job" | "CronJob"];
export type PodSpec = Wire<k8s.V1PodSpec>;
export type Container = Wire<k8s.V1Container>;
export type ContainerStatus = Wire<k8s.V1ContainerStatus>;
export type LabelSelector = Wire<k8s.V1LabelSelector>;

interface Filesystem {
  usedBytes?: number;
  capacityBytes?: number;
  availableBytes?: number;
}

interface Usage {
  cpu?: { usageNanoCores?: number };
  memory?: { workingSetBytes?: number };
}

/** The parts of the kubelet's /stats/summary that are read. */
export interface KubeletSummary {
  node: Usage & { nodeName: string; fs?: Filesystem };
  pods?: (Usage & {
    podRef: { name: string; namespace: string };
    "ephemeral-storage"?: Filesystem;
    volume?: (Filesystem & { name: string; pvcRef?: { name: string; namespace: string } })[];
  })[];
}
