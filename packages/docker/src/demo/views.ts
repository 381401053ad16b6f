import type { ContainerSummary, Port, Stats } from "../api.js";
import { type DemoContainer, MIB } from "./engine.js";

export function summaryOf({
  Id,
  Name,
  Config,
  Image,
  Created,
  State,
  HostConfig,
  Mounts,
  NetworkSettings,
}: DemoContainer): ContainerSummary {
  const ports = Object.entries(HostConfig.PortBindings ?? {}).flatMap(([inside, bindings]): Port[] => {
    const [port, Type = "tcp"] = inside.split("/");
    return ["0.0.0.0", "::"].map((IP) => ({
      IP,
      Type,
      PrivatePort: Number(port),
      PublicPort: Number(bindings?.[0]?.HostPort),
    }));
  });
  return {
    Id,
    Names: [Name],
    Image: Config.Image ?? "",
    ImageID: Image,
    Created: Math.floor(Date.parse(Created) / 1000),
    State: State.Status,
    Status: statusOf(State),
    Labels: Config.Labels ?? {},
    Ports: State.Status === "running" ? ports : [],
    Mounts,
    HostConfig: { NetworkMode: HostConfig.NetworkMode },
    NetworkSettings: { Networks: NetworkSettings.Networks ?? {} },
  };
}

function statusOf({ Status, StartedAt, FinishedAt, ExitCode, Health }: DemoContainer["State"]): string {
  if (Status === "created") return "Created";
  if (Status === "running") return `Up ${elapsed(StartedAt)}${Health ? ` (${Health.Status})` : ""}`;
  return `${Status === "exited" ? "Exited" : "Restarting"} (${ExitCode}) ${elapsed(FinishedAt)} ago`;
}

function elapsed(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const [unit, size] = Object.entries({ days: 86_400, hours: 3600, minutes: 60 }).find(
    ([, length]) => seconds >= 2 * length,
  ) ?? ["seconds", 1];
  return `${Math.floor(seconds / size)} ${unit}`;
}

export function statsOf({ load, State, HostConfig, stats }: DemoContainer, hostMemory: number): Stats {
  const now = Date.now();
  const hasNetwork = !HostConfig.NetworkMode.startsWith("container:");
  return (
    stats ?? {
      read: new Date(now).toISOString(),
      cpu_stats: { cpu_usage: { total_usage: load.cpu * (now - Date.parse(State.StartedAt)) * 1e6 } },
      memory_stats: {
        usage: load.memory + 20 * MIB,
        limit: HostConfig.Memory || hostMemory,
        stats: { inactive_file: 20 * MIB },
      },
      networks: hasNetwork ? { eth0: { rx_bytes: load.memory * 3, tx_bytes: load.cpu * 9000 * MIB } } : undefined,
      blkio_stats: { io_service_bytes_recursive: null },
    }
  );
}

export function logOf({ log, Config }: DemoContainer, since: number, tail: number): Uint8Array<ArrayBuffer> {
  const messages = log
    .filter(([time]) => time >= since)
    .slice(-tail)
    .map(([time, line]) => Buffer.from(`${new Date(time).toISOString()} ${line}${Config.Tty ? "\r\n" : "\n"}`));
  return new Uint8Array(Buffer.concat(Config.Tty ? messages : messages.map(frame)));
}

export function frame(message: Buffer): Buffer {
  const header = Buffer.from([1, 0, 0, 0, 0, 0, 0, 0]);
  header.writeUInt32BE(message.length, 4);
  return Buffer.concat([header, message]);
}
