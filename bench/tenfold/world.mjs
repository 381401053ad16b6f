// What the systems' generated data share, so that the cross-system tools have things to join.
export { minutesAgo } from "../../packages/core/src/demo/machines.ts";

export const DAY = 24 * 60;
export const MACHINES = 30;

export const times = (length, make) => Array.from({ length }, (_, index) => make(index));
/** One in twenty of everything is in trouble. */
export const isBroken = (index) => index % 20 === 7;

/** Its address is in the range kept for benchmarks, and is never connected to. */
export function machine(index) {
  const hex = index.toString(16).padStart(4, "0");
  return {
    name: `vm-${index}`,
    ip: `198.18.${index >> 7}.${1 + (index % 128)}`,
    mac: `02:00:5e:30:${hex.slice(0, 2)}:${hex.slice(2)}`,
    uuid: `5d3c${hex}-7b2e-4c9f-8a41-000000000000`,
    cores: 2,
    memoryGi: 4,
  };
}
