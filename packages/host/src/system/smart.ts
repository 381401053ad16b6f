import { clip, count } from "@homelab/mcp-core";
import * as z from "zod";
import { type Probe, reasonOf, sh, tagged } from "../shell/script.js";
import { IN_CONTAINER } from "./identity.js";

export interface Disk {
  device: string;
  model?: string;
  size?: number;
  /** "passed", "FAILED" or "asleep". */
  state: string;
  celsius?: number;
  hours?: number;
  wearPercent?: number;
  reallocated?: number;
  faults: string[];
}

export interface SmartReport {
  disks: Disk[];
  gaps: string[];
}

const HOT_DISK = 60;
/** A few remapped sectors are normal in an old disk, and never go away. */
const MANY_REALLOCATED = 100;

const attribute = z.object({ id: z.number(), raw: z.object({ value: z.number() }) });
const reportSchema = z
  .object({
    smartctl: z.object({ messages: z.array(z.object({ string: z.string() })).optional() }),
    model_name: z.string(),
    rotation_rate: z.number(),
    user_capacity: z.object({ bytes: z.number().optional() }),
    smart_status: z.object({ passed: z.boolean().optional() }),
    temperature: z.object({ current: z.number().optional() }),
    power_on_time: z.object({ hours: z.number().optional() }),
    ata_smart_attributes: z.object({ table: z.array(attribute) }),
    scsi_grown_defect_list: z.number(),
    nvme_smart_health_information_log: z.object({ percentage_used: z.number(), media_errors: z.number() }).partial(),
  })
  .partial();

/** Virtual disks have nothing to report, and `-n standby` leaves a sleeping disk asleep. */
export function smart(asRoot: string[]): Probe<SmartReport> {
  return {
    script: `for disk in /sys/block/sd* /sys/block/nvme*n1; do
  [ -e "$disk/device" ] && [ "$(cat "$disk/size")" != 0 ] || continue
  case $disk in */nvme*c*n1) continue ;; esac
  grep -qsiE 'qemu|vbox|vmware|virtual|msft' "$disk/device/vendor" "$disk/device/model" && continue
  device=/dev/\${disk##*/}
  ${IN_CONTAINER} && [ ! -e "$device" ] && continue
  command -v smartctl >/dev/null || exit 127
  printf 'disk %s %s\\n' "$device" "$(${sh`timeout 15 ${asRoot}`} smartctl --json=c -n standby -i -H -A "$device")"
done
exit 0`,
    read(output) {
      if (output.exitCode !== 0) return { disks: [], gaps: [`SMART: ${reasonOf("smartctl", output)}`] };
      const results = tagged(output.lines, "disk").map((line) => {
        const [, device = "", json = ""] = /^(\S+) ?(.*)/.exec(line) ?? [];
        if (json.startsWith("{")) return parseDisk(device, json);
        return clip(output.stderr.split("\n")[0] || "smartctl gave no JSON, which needs version 7", 140);
      });
      const gaps = results.filter((result) => typeof result === "string").map((reason) => `SMART: ${reason}`);
      return { disks: results.filter((result) => typeof result !== "string"), gaps: [...new Set(gaps)] };
    },
  };
}

/** A disk, or why it could not be read. */
function parseDisk(device: string, json: string): Disk | string {
  const report = reportSchema.parse(JSON.parse(json));
  const message = report.smartctl?.messages?.map(({ string }) => string).join("; ") ?? "";
  const passed = report.smart_status?.passed;
  if (passed === undefined) {
    if (/is in (?:STANDBY|SLEEP)/i.test(message)) return { device, state: "asleep", faults: [] };
    if (/Permission denied|not permitted/.test(message)) return "needs root, or the sudo setting";
    return clip(message || `${device} does not support it`, 140);
  }
  const raw = (id: number): number | undefined =>
    report.ata_smart_attributes?.table.find((row) => row.id === id)?.raw.value;
  const nvme = report.nvme_smart_health_information_log;
  const celsius = report.temperature?.current;
  const reallocated = raw(5) ?? report.scsi_grown_defect_list;
  // Makers of SSDs give these two attributes other meanings.
  const unreadable = report.rotation_rate === 0 ? 0 : Math.max(raw(197) ?? 0, raw(198) ?? 0);
  const faults = [
    !passed && "SMART says it is failing",
    unreadable > 0 && count(unreadable, "unreadable sector"),
    (reallocated ?? 0) >= MANY_REALLOCATED && `${reallocated} reallocated sectors`,
    nvme?.media_errors && count(nvme.media_errors, "media error"),
    (nvme?.percentage_used ?? 0) >= 95 && `${nvme?.percentage_used}% of its rated writes used`,
    report.rotation_rate && (celsius ?? 0) >= HOT_DISK && `${celsius}°C`,
  ];
  return {
    device,
    model: report.model_name,
    size: report.user_capacity?.bytes,
    state: passed ? "passed" : "FAILED",
    celsius,
    hours: report.power_on_time?.hours,
    wearPercent: nvme?.percentage_used,
    reallocated,
    faults: faults.filter((fault) => typeof fault === "string"),
  };
}
