import { bytes, type Finding } from "@homelab/mcp-core";
import type { App } from "../apps/app.js";

/** What one app says of itself. */
export interface Report {
  app: App;
  version?: string;
  /** Short phrases: "4/4 indexers working". */
  facts: string[];
  findings: Finding[];
  /** Worth knowing, but no fault. */
  notes?: string[];
}

const GI = 1024 ** 3;
/** About what one film or a season takes. */
const LITTLE_SPACE = 10 * GI;

export function refOf({ label }: Pick<App, "label">): string {
  return `media:app/${label}`;
}

export function finding(app: Pick<App, "label">, severity: Finding["severity"], problem: string): Finding {
  return { subject: app.label, severity, problem, about: { ref: refOf(app) }, next: "media_status" };
}

export function spaceFindings(app: App, place: string, free: number): Finding[] {
  if (free >= LITTLE_SPACE) return [];
  return [finding(app, free < GI ? "critical" : "warning", `only ${bytes(free)} free in ${place}`)];
}
