import { type Probe, tagged } from "../shell/script.js";

export interface Vitals {
  system?: string;
  kernel?: string;
  /** In milliseconds. */
  uptime?: number;
  load?: string;
  cores: number;
  /** In bytes. */
  memory?: { total: number; available: number; swapTotal: number; swapUsed: number };
  oomKills: number;
  rebootReason?: string;
}

export const vitals: Probe<Vitals> = {
  script: `echo "kernel $(uname -r)"
sed -n 's/^PRETTY_NAME=/system /p' /etc/os-release
echo "uptime $(cat /proc/uptime)"
echo "load $(cat /proc/loadavg)"
echo "cores $(grep -c '^cpu[0-9]' /proc/stat)"
grep -E '^(Mem|Swap)' /proc/meminfo
grep '^oom_kill ' /proc/vmstat
grep -E '^(size|c_min) ' /proc/spl/kstat/zfs/arcstats
[ -e /run/reboot-required ] && echo "reboot asked"
ls /boot | sed -n 's/^vmlinuz-/installed /p'`,
  read({ lines }) {
    const text = (key: string): string | undefined => tagged(lines, key)[0] || undefined;
    const amount = (key: string): number => Number(/(\d+)(?: kB)?$/.exec(text(key) ?? "")?.[1] ?? 0);
    const size = (key: string): number => amount(`${key}:`) * 1024;
    // The kernel counts ZFS's cache as used, though ZFS gives it back on demand.
    const zfsCache = Math.max(0, amount("size") - amount("c_min"));
    const memory = {
      total: size("MemTotal"),
      available: Math.min(size("MemTotal"), size("MemAvailable") + zfsCache),
      swapTotal: size("SwapTotal"),
      swapUsed: size("SwapTotal") - size("SwapFree"),
    };
    const newer = newerKernel(text("kernel") ?? "", tagged(lines, "installed"));
    const asked = text("reboot") && "an update asks for one";
    return {
      system: text("system")?.replaceAll('"', ""),
      kernel: text("kernel"),
      uptime: Number.parseFloat(text("uptime") ?? "") * 1000 || undefined,
      load: text("load")?.split(" ").slice(0, 3).join(" "),
      cores: amount("cores"),
      memory: text("MemAvailable:") ? memory : undefined,
      oomKills: amount("oom_kill"),
      rebootReason: newer ? `kernel ${newer} is installed` : asked,
    };
  },
};

/** Proxmox and Fedora install kernels without leaving /run/reboot-required. */
function newerKernel(running: string, installed: string[]): string | undefined {
  const flavourOf = (version: string): string => version.replace(/\d+(?=[.+_-])/g, "");
  const newest = [running, ...installed]
    .filter((version) => flavourOf(version) === flavourOf(running))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .at(-1);
  return newest === running ? undefined : newest;
}
