import type { Answer } from "../answer/answer.js";
import type { LogAnswer, LogQuery } from "../logs/read.js";
import type { ToolContext } from "./tool.js";

/** What a plugin tells the tools that look across systems. All are optional. */
export interface Facets<Client> {
  /** What is wrong now. It has under five seconds. */
  health?(context: ToolContext<Client>): Promise<Health>;
  /** The things in this system and what they depend on. */
  inventory?(context: ToolContext<Client>): Promise<Entity[]>;
  /** Names for the lab's addresses. It should be cheap: any answer with an address in it may ask. */
  addresses?(context: ToolContext<Client>): Promise<NamedAddress[]>;
  /** Machines that can be logged in to over SSH. Core uses none itself: a plugin asks with `sshHostsOf`. */
  sshHosts?(context: ToolContext<Client>): Promise<SshHost[]>;
  changes?(since: Date, context: ToolContext<Client>): Promise<Timeline>;
  /** The logs of whatever goes by this name. Throws a not-found error if nothing here does. */
  logs?(name: string, query: LogQuery, context: ToolContext<Client>): Promise<LogAnswer>;
  /** The same from a log store, for what is no longer where it was written. */
  archivedLogs?(name: string, query: LogQuery & { until?: Date }, context: ToolContext<Client>): Promise<Answer>;
  /** Masks, in this call, the secrets of the workloads here that wrote these logs. */
  maskSecretsOf?(origins: LogOrigin[], context: ToolContext<Client>): Promise<void>;
  /** A few short observations about an entity of any system, such as its error lines or its memory trend. */
  evidence?(entity: Entity, context: ToolContext<Client>): Promise<string[]>;
  backups?(context: ToolContext<Client>): Promise<Backup[]>;
}

type Keys = string | (string | undefined)[];

/** The keys by which systems recognise one thing, strongest first. Core normalises their spelling. */
export interface Identity {
  /** An entity's `ref`. One in the same instance is preferred. */
  ref?: Keys;
  uuid?: Keys;
  mac?: Keys;
  /** `host:port`, where something listens. */
  endpoint?: Keys;
  /** Only addresses that are unique in the lab: no pod, bridge or loopback addresses. */
  ip?: Keys;
  host?: Keys;
  url?: Keys;
}

/** Views of one machine, top first. Those that share a key are linked, each running on the next. */
export const LAYERS = ["platform", "os", "guest", "device"] as const;

export interface Entity {
  /** `<system>:<kind>/<path>`, unique in its instance: `k8s:Pod/media/plex-0`. */
  ref: string;
  /** As a person would say it: "pod", "VM", "storage". */
  kind: string;
  name: string;
  namespace?: string;
  /** In a word or two: "running", "2/3 ready". */
  state?: string;
  /** It is not serving, by fault or on purpose. That is no problem until something that needs it suffers. */
  isDown?: boolean;
  /** For machines: a cluster node, engine or hypervisor is a platform; a VM is a guest; a router sees devices. */
  layer?: (typeof LAYERS)[number];
  identity?: Omit<Identity, "ref">;
  /** Addresses that mean something only inside this instance. */
  privateIps?: string[];
  needs?: Link[];
  /** What it keeps as declared, so that a change made elsewhere will be put back. */
  manages?: Identity[];
  /** It manages only how many there are, as an autoscaler does. */
  managesOnly?: "replicas";
  /** It holds data, so having no backup is worth saying. */
  holdsData?: boolean;
  /** The call that shows it in detail. */
  next?: string;
}

export interface Link {
  /** A workload "has" its replicas and a service "routes to" its backends: one that works is enough for these. */
  relation: "runs on" | "stored on" | "routes to" | "has" | "uses";
  to: Identity;
}

export interface Health {
  /** What was looked at, counted: "pods 154/162 ready". */
  counts: string[];
  findings: Finding[];
  /** What could not be checked, and why. */
  gaps?: string[];
}

export interface Finding {
  /** As a person would name it: "media/plex", "vaultwarden (Docker)". */
  subject: string;
  /** The fault, its cause and the telling value, in one short line. */
  problem: string;
  /** Critical: not working now. Warning: working, but degraded or about to stop. */
  severity: "critical" | "warning";
  /** What it is about: the entity's `ref`, or the keys that an alert or monitor knows. */
  about: Identity;
  /** Set by observers such as alerts: the words to add when another finding explains it, "TargetDown is firing". */
  symptom?: string;
  /** A person has silenced this symptom, so neither it nor another system's copy of it is a problem. */
  isMuted?: boolean;
  /** Findings about one machine with one topic, such as "disk /srv", are the same fault seen by two systems. */
  topic?: string;
  /** Further observations, for a diagnosis. */
  evidence?: string[];
  /** The call to make next. */
  next?: string;
}

export interface NamedAddress {
  /** An IP address, or `ip:port`. */
  address: string;
  name: string;
}

export interface SshHost {
  name: string;
  /** A host name or IP address. */
  address: string;
  user?: string;
  port?: number;
  /** The path of its private key. */
  keyFile?: string;
  groups: string[];
}

/** Where an archived log says that it came from. */
export interface LogOrigin {
  /** In Kubernetes. */
  namespace?: string;
  /** Of its app, pod and container. */
  names: string[];
}

export interface Timeline {
  events: ChangeEvent[];
  /** How far back this source can see: "events 1h, rollouts 10 revisions". */
  reach: string;
}

export interface ChangeEvent {
  /** Epoch milliseconds, as all times here. */
  time: number;
  subject: string;
  /** "rolled out: image 1.2 → 1.3". */
  what: string;
  about?: Identity;
}

export interface Backup {
  /** The job, or the thing that is backed up. */
  subject: string;
  /** The entities whose data it holds. */
  covers: Identity[];
  lastSuccess?: number;
  /** Why the latest run failed, if it did. */
  failure?: string;
  /** Milliseconds between scheduled runs. */
  interval?: number;
  /** Bytes of recent backups, oldest first. */
  sizes?: number[];
}
