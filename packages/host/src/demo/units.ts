// What systemctl and journalctl print on a demo host.
import { minutesAgo } from "@homelab/mcp-core/demo";
import type { DemoHost } from "./hosts.js";

export function pidOf(host: DemoHost, unit: string): number {
  return 600 + 37 * Object.keys(host.units).indexOf(unit);
}

export function listUnits(host: DemoHost): string[] {
  return Object.entries(host.units).map(([name, { description }]) => `${name} loaded active running ${description}`);
}

export function showUnit(host: DemoHost, name: string): string[] {
  const unit = host.units[name];
  if (!unit) return [`Id=${name}`, "LoadState=not-found", "ActiveState=inactive", "SubState=dead"];
  const since = unit.restartedAt ?? host.bootedAt;
  return [
    `Id=${name}`,
    `Description=${unit.description}`,
    "LoadState=loaded",
    "ActiveState=active",
    "SubState=running",
    "UnitFileState=enabled",
    "Result=success",
    "Job=",
    `MainPID=${pidOf(host, name)}`,
    `MemoryCurrent=${unit.memoryMi * 1024 ** 2}`,
    `InvocationID=${since.toString(16).padStart(32, "0")}`,
    `StateChangeTimestamp=${new Date(since).toISOString().replace("T", " ").slice(0, 19)} UTC`,
    ...journalLines(host, `--unit=${name}`).map((line) => `log ${line}`),
  ];
}

/** Obeys the options in the command. The demo's lines are all routine, and none is the kernel's. */
export function journalLines(host: DemoHost, command: string): string[] {
  if (/--priority|_TRANSPORT/.test(command)) return [];
  const option = (name: string): string | undefined => new RegExp(`--${name}=@?(\\S+)`).exec(command)?.[1];
  const lines = Object.entries(host.units)
    .filter(([name]) => name === (option("unit") ?? name))
    .flatMap(([name, { log }]) =>
      log.map(([minutes, text]) => ({
        seconds: minutesAgo(minutes) / 1000,
        text: `${name.replace(".service", "")}[${pidOf(host, name)}]: ${text}`,
      })),
    )
    .filter(({ seconds }) => seconds >= Number(option("since") ?? 0))
    .sort((a, b) => a.seconds - b.seconds)
    .slice(-Number(option("lines") ?? Infinity))
    .map(({ seconds, text }) => `${seconds.toFixed(6)} ${text}`);
  return command.includes("--reverse") ? lines.reverse() : lines;
}
