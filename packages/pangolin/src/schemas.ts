import * as z from "zod";

// SQLite hands computed booleans over as 0 or 1.
const flag = z.union([z.boolean(), z.number()]).transform(Boolean);
const text = z.string().nullish();
const integer = z.number().nullish();

export const site = z.object({
  siteId: z.number(),
  niceId: z.string(),
  name: z.string(),
  type: z.string(),
  /** Absent for a local site. */
  online: flag.nullish(),
  megabytesIn: z.number().nullish(),
  megabytesOut: z.number().nullish(),
  newtVersion: text,
  newtUpdateAvailable: flag.nullish(),
});

const address = z.object({ targetId: z.number(), ip: z.string(), port: z.number(), enabled: flag, siteName: text });

export const resource = z.object({
  resourceId: z.number(),
  niceId: z.string(),
  name: z.string(),
  enabled: flag,
  fullDomain: text,
  ssl: flag.nullish(),
  proxyPort: integer,
  // `mode` has replaced `http` and `protocol`.
  mode: text,
  http: flag.nullish(),
  protocol: text,
  sso: flag.nullish(),
  whitelist: flag.nullish(),
  passwordId: integer,
  pincodeId: integer,
  headerAuthId: integer,
  targets: z.array(address.extend({ healthStatus: text })),
});

const headers = z.array(z.object({ name: z.string(), value: z.string() }));
const storedHeaders = z
  .string()
  .transform((json): unknown => JSON.parse(json || "[]"))
  .pipe(headers);

export const target = address.extend({
  siteId: z.number(),
  siteType: text,
  method: text,
  path: text,
  hcEnabled: flag.nullish(),
  hcHealth: text,
  hcMode: text,
  hcMethod: text,
  hcScheme: text,
  hcHostname: text,
  hcPort: integer,
  hcPath: text,
  hcStatus: integer,
  hcInterval: integer,
  hcUnhealthyInterval: integer,
  hcTimeout: integer,
  hcHealthyThreshold: integer,
  hcHeaders: z.union([headers, storedHeaders]).nullish(),
});

/** Sites and resources have `pageSize`; targets, and older releases, have `limit`. */
export const pagination = z.object({ total: z.number(), pageSize: z.number().optional() });

export type Site = z.output<typeof site>;
export type Resource = z.output<typeof resource>;
/** A target as the list of resources outlines it. */
export type Backend = Resource["targets"][number];
export type Target = z.output<typeof target>;
