import { age } from "@homelab/mcp-core";
import type { Monitor } from "./monitors.js";

/** "down 12m", where a status page tells since when. Its beats lag a minute behind the state. */
export function describeState({ state, turns }: Monitor): string {
  const last = turns?.at(-1);
  return last?.state === state ? `${state} ${age(last.time)}` : state;
}

/** A monitor that is up with an invalid certificate was told to ignore it. */
export function isExpiring({ state, certificateDays, isCertificateValid }: Monitor, fewestDays: number): boolean {
  return state === "up" && isCertificateValid !== false && (certificateDays ?? Infinity) < fewestDays;
}

export function describeCertificate({ certificateDays: days, isCertificateValid }: Monitor): string | undefined {
  if (days !== undefined && days < 0) return `expired ${-days}d ago`;
  if (isCertificateValid === false) return "invalid";
  return days === undefined ? undefined : `${days}d left`;
}
