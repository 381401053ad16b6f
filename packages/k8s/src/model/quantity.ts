import { sum } from "@homelab/mcp-core";
import { containersOf } from "./objects.js";
import type { Container, PodSpec } from "./types.js";

const QUANTITY = /^([+-]?[\d.]+(?:[eE][+-]?\d+)?)([numkMGTPE]|[KMGTPE]i)?$/;
const FRACTIONS: Record<string, number> = { n: 1e9, u: 1e6, m: 1e3 };

/** Cores or bytes for "250m", "1.5Gi" or "1e3". Anything else is 0. */
export function parseQuantity(quantity: string | number | undefined): number {
  const [, digits, suffix = ""] = QUANTITY.exec(String(quantity)) ?? [];
  const value = Number(digits) || 0;
  if (!suffix) return value;
  const fraction = FRACTIONS[suffix];
  if (fraction) return value / fraction;
  return value * (suffix.endsWith("i") ? 1024 : 1000) ** ("KMGTPE".indexOf(suffix.charAt(0).toUpperCase()) + 1);
}

/** Cores as Kubernetes writes them: "250m", "1.5". */
export function cores(amount: number): string {
  return amount >= 1 || amount === 0 ? String(+amount.toFixed(2)) : `${Math.ceil(amount * 1000 - 1e-6)}m`;
}

/** What the scheduler reserves for a pod: its containers and sidecars, or its largest init container if that is more. */
export function requestOf(spec: PodSpec | undefined, resource: string): number {
  const asked = ({ resources }: Pick<Container, "resources">): number => parseQuantity(resources?.requests?.[resource]);
  const passing = (spec?.initContainers ?? []).filter((container) => container.restartPolicy !== "Always");
  const lasting = containersOf(spec).filter((container) => !passing.includes(container));
  const together = sum(lasting.map(asked));
  return (asked(spec ?? {}) || Math.max(together, ...passing.map(asked))) + parseQuantity(spec?.overhead?.[resource]);
}
