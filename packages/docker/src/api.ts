// The fields of the Engine API that we read. Go writes an empty list or map as null.

export type Labels = Record<string, string>;

export interface Version {
  Version: string;
  ApiVersion: string;
  MinAPIVersion?: string;
  Components?: { Name: string }[];
}

export interface Info {
  Name: string;
  SystemTime: string;
  NCPU?: number;
  MemTotal?: number;
}

export interface Mount {
  Type: string;
  Name?: string;
  Source: string;
  Destination: string;
  RW: boolean;
}

export interface NetworkEndpoint {
  IPAddress?: string;
  MacAddress?: string;
  Aliases?: string[] | null;
  IPAMConfig?: { IPv4Address?: string; IPv6Address?: string } | null;
  Links?: string[] | null;
  DriverOpts?: Labels | null;
  GwPriority?: number;
}

export interface Port {
  IP?: string;
  PublicPort?: number;
  PrivatePort: number;
  Type: string;
}

export interface ContainerSummary {
  Id: string;
  Names: string[] | null;
  Image: string;
  ImageID: string;
  Created: number;
  State: string;
  Status: string;
  SizeRw?: number;
  Labels: Labels | null;
  Ports: Port[] | null;
  Mounts: Mount[] | null;
  HostConfig?: { NetworkMode?: string };
  NetworkSettings?: { Networks: Record<string, NetworkEndpoint> | null } | null;
}

export interface Config {
  Image?: string;
  Hostname?: string;
  Domainname?: string;
  User?: string;
  WorkingDir?: string;
  StopSignal?: string;
  Tty?: boolean;
  AttachStdin?: boolean;
  Env?: string[] | null;
  Cmd?: string[] | null;
  Entrypoint?: string[] | null;
  Labels?: Labels | null;
  Volumes?: Record<string, object> | null;
  ExposedPorts?: Record<string, object> | null;
  Healthcheck?: { Test?: string[] } | null;
}

export interface RestartPolicy {
  Name: string;
  MaximumRetryCount?: number;
}

export type PortBindings = Record<string, { HostIp?: string; HostPort?: string }[] | null>;

export interface HostConfig {
  NetworkMode: string;
  UTSMode?: string;
  RestartPolicy?: RestartPolicy;
  AutoRemove?: boolean;
  Privileged?: boolean;
  Memory?: number;
  NanoCpus?: number;
  CapAdd?: string[] | null;
  Binds?: string[] | null;
  Mounts?: { Type: string; Source?: string; Target: string; ReadOnly?: boolean }[] | null;
  Devices?: { PathOnHost: string }[] | null;
  PortBindings?: PortBindings | null;
}

export interface State {
  Status: string;
  OOMKilled: boolean;
  ExitCode: number;
  Error: string;
  StartedAt: string;
  FinishedAt: string;
  Health?: { Status: string; FailingStreak: number; Log: { ExitCode: number; Output: string }[] | null } | null;
}

export interface Details {
  Id: string;
  Name: string;
  Created: string;
  Image: string;
  RestartCount: number;
  State: State;
  Config: Config;
  HostConfig: HostConfig;
  Mounts: Mount[] | null;
  NetworkSettings: { Networks?: Record<string, NetworkEndpoint> | null; Ports?: PortBindings | null };
}

export interface ImageSummary {
  Id: string;
  RepoTags: string[] | null;
  RepoDigests: string[] | null;
  Created: number;
  Size: number;
  /** -1 unless the engine has been asked to measure. */
  SharedSize?: number;
  Labels: Labels | null;
}

export interface Image {
  Id: string;
  RepoDigests: string[] | null;
  Config: Config | null;
}

export interface Volume {
  Name: string;
  Driver: string;
  CreatedAt?: string;
  Labels: Labels | null;
  Options?: Labels | null;
  UsageData?: { Size: number } | null;
}

export interface Network {
  Id: string;
  Name: string;
  Driver: string;
  Scope?: string;
  Internal?: boolean;
  ConfigOnly?: boolean;
  Labels: Labels | null;
  IPAM?: { Config: { Subnet?: string }[] | null };
}

export interface DiskUsage {
  LayersSize?: number;
  Images?: ImageSummary[] | null;
  Containers?: ContainerSummary[] | null;
  Volumes?: Volume[] | null;
  BuildCache?: { ID: string; Size: number; InUse: boolean; Shared?: boolean }[] | null;
}

export interface EngineEvent {
  Type: string;
  Action: string;
  Actor: { ID: string; Attributes: Labels | null };
  timeNano: number;
}

/** Any part can be missing: that depends on the cgroup version, the network mode and the platform. */
export interface Stats {
  read?: string;
  cpu_stats?: { cpu_usage?: { total_usage?: number } };
  memory_stats?: { usage?: number; limit?: number; stats?: Record<string, number> };
  networks?: Record<string, { rx_bytes?: number; tx_bytes?: number }> | null;
  blkio_stats?: { io_service_bytes_recursive?: { op: string; value: number }[] | null };
  pids_stats?: { current?: number };
}
