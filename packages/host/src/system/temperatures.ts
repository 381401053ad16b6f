import { groupBy } from "@homelab/mcp-core";
import type { Probe } from "../shell/script.js";

export interface Temperature {
  chip: string;
  celsius: number;
  limit: number;
}

/** Each chip's limit where it states none. Motherboard chips are left out: their unwired inputs read over 100°C. */
const LIMITS: Record<string, number> = {
  coretemp: 100,
  k10temp: 105,
  zenpower: 105,
  cpu_thermal: 90,
  soc_thermal: 90,
  amdgpu: 100,
  nvme: 85,
};
const MARGIN = 5;

/** For each kind of chip, the sensor that is nearest to its limit. */
export const temperatures: Probe<Temperature[]> = {
  script: `for chip in /sys/class/hwmon/hwmon*; do
  read -r name <"$chip/name" || continue
  case $name in ${Object.keys(LIMITS).join("|")}) ;; *) continue ;; esac
  for sensor in "$chip"/temp*_input; do
    # An NVMe drive's limits are for its first sensor; the others run hotter by design.
    case $name$sensor in nvme*temp[2-9]_input) continue ;; esac
    echo "$name $(cat "$sensor") $(cat "\${sensor%input}crit")"
  done
done`,
  read({ lines }) {
    const sensors = lines.flatMap((line) => {
      const [chip = "", input, stated] = line.split(" ");
      const critical = Number(stated) / 1000;
      const limit = critical > 50 && critical < 150 ? critical : LIMITS[chip];
      return input && limit ? [{ chip, celsius: Math.round(Number(input) / 1000), limit: Math.round(limit) }] : [];
    });
    sensors.sort((a, b) => a.limit - a.celsius - (b.limit - b.celsius));
    return [...groupBy(sensors, ({ chip }) => chip).values()].flatMap((ofChip) => ofChip.slice(0, 1));
  },
};

export function isOverheating({ celsius, limit }: Temperature): boolean {
  return celsius >= limit - MARGIN;
}
