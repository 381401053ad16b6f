import { LabError, type Row } from "@homelab/mcp-core";
import * as z from "zod";
import { shownPath } from "../checks.js";
import type { Target } from "../schemas.js";

const port = z.number().int().min(1).max(65_535);
const host = z.string().regex(/^[\w.:[\]-]+$/, "must be an address or a host name");

export const fieldArguments = z
  .object({
    host: host.describe("The target's address or host name"),
    port,
    scheme: z.enum(["http", "https", "h2c"]),
    enabled: z.boolean().describe("Whether the target gets traffic"),
    check: z.boolean().describe("Whether its health is checked"),
    checkHost: host,
    checkPort: port,
    checkScheme: z.enum(["http", "https"]),
    checkPath: z.string().startsWith("/"),
    checkStatus: z.number().int().min(0).max(599).describe("Expected status; 0 for any 2xx"),
  })
  .partial();

type Fields = z.output<typeof fieldArguments>;

const UPSTREAM_NAMES = {
  host: "ip",
  port: "port",
  scheme: "method",
  enabled: "enabled",
  check: "hcEnabled",
  checkHost: "hcHostname",
  checkPort: "hcPort",
  checkScheme: "hcScheme",
  checkPath: "hcPath",
  checkStatus: "hcStatus",
} as const satisfies Record<keyof Fields, keyof Target>;

export interface FieldChange {
  field: keyof Fields;
  before: Row[string];
  after: Row[string];
}

/** The fields that would differ, among them those that the asked ones imply. */
export function changesTo(target: Target, asked: Fields): FieldChange[] {
  const given: Fields = Object.fromEntries(Object.entries(asked).filter(([, value]) => value !== undefined));
  if (Object.keys(given).length === 0)
    throw new LabError("input", "Say what to change", {
      fix: `Give any of ${Object.keys(UPSTREAM_NAMES).join(", ")}.`,
    });
  const wanted = Object.entries({ ...impliedBy(target, given), ...given }) as [keyof Fields, Row[string]][];
  const unset: Fields = { check: false, checkStatus: 0 };
  return wanted
    .map(([field, after]) => ({ field, before: target[UPSTREAM_NAMES[field]] ?? unset[field], after }))
    .filter(({ before, after }) => after !== undefined && before !== after);
}

/** A check keeps its own copy of the address: one that asked the target follows it, and a new one starts there. */
function impliedBy(target: Target, asked: Fields): Fields {
  if (!(asked.check ?? target.hcEnabled)) return {};
  const follows = <T>(own: T | null | undefined, targets: T, next: T | undefined): T =>
    own == null || own === targets ? (next ?? targets) : own;
  const scheme = follows(target.hcScheme, target.method ?? "http", asked.scheme);
  return {
    checkHost: follows(target.hcHostname, target.ip, asked.host),
    checkPort: follows(target.hcPort, target.port, asked.port),
    checkScheme: scheme === "https" ? "https" : "http",
    checkPath: target.hcPath ?? "/",
  };
}

export function bodyOf(changes: FieldChange[]): Partial<Target> {
  return Object.fromEntries(changes.map(({ field, after }) => [UPSTREAM_NAMES[field], after === 0 ? null : after]));
}

export function describeChange({ field, before, after }: FieldChange): string {
  return `${field} ${shown(field, before) ?? "unset"} → ${shown(field, after)}`;
}

/** The arguments that put the fields back. */
export function reversalOf(changes: FieldChange[]): Row {
  return Object.fromEntries(changes.map(({ field, before }) => [field, shown(field, before)]));
}

function shown(field: keyof Fields, value: Row[string]): Row[string] {
  return field === "checkPath" && typeof value === "string" ? shownPath(value) : value;
}
