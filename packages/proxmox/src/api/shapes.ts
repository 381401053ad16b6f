// The fields that we read. Proxmox sends booleans as 0 and 1, and numbers as numbers or strings.
import { LabError } from "@homelab/mcp-core";
import * as z from "zod";

const numeric = z.union([
  z.number(),
  z
    .string()
    .regex(/^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i)
    .transform(Number),
]);
const amount = numeric.nullish().transform((value) => value ?? undefined);
const flag = z.union([z.boolean(), numeric]).transform(Boolean);
const words = z.union([z.string(), z.number().transform(String)]);
const text = words.nullish().transform((value) => value ?? undefined);

export const resources = z.array(
  z.object({
    type: z.string(),
    node: text,
    status: text,
    vmid: amount,
    name: text,
    template: flag.default(false),
    tags: text,
    pool: text,
    lock: text,
    hastate: text,
    uptime: amount,
    cpu: amount,
    maxcpu: amount,
    mem: amount,
    maxmem: amount,
    disk: amount,
    maxdisk: amount,
    storage: text,
    plugintype: text,
    content: text,
    shared: flag.default(false),
  }),
);

export const members = z.array(
  z.object({
    type: z.string(),
    name: words,
    ip: text,
    online: flag.optional(),
    local: flag.optional(),
    quorate: flag.default(false),
  }),
);

export const permissions = z.record(z.string(), z.record(z.string(), z.unknown()));

export const nodeStatus = z.object({
  pveversion: z.string(),
  kversion: text,
  loadavg: z.array(numeric),
  wait: amount,
});

export const updates = z.array(z.object({ Package: z.string() }));

export const guestConfig = z.record(z.string(), z.unknown());

export const guestStatus = z.object({
  status: z.string(),
  qmpstatus: text,
  lock: text,
  uptime: amount,
  mem: amount,
});

export const pending = z.array(
  z.object({ key: z.string(), value: z.unknown().optional(), pending: text, delete: amount }),
);

const addressList = z.array(z.object({ "ip-address": z.string(), prefix: amount })).default([]);

export const agentInterfaces = z.object({
  result: z.array(z.object({ "hardware-address": text, "ip-addresses": addressList })),
});

export const containerInterfaces = z.array(z.object({ hwaddr: text, inet: text, inet6: text })).nullish();

export const agentFilesystems = z.object({
  result: z.array(z.object({ mountpoint: z.string(), type: text, "used-bytes": amount, "total-bytes": amount })),
});

export const snapshots = z.array(
  z.object({ name: words, description: text, parent: text, snaptime: amount, vmstate: flag.default(false) }),
);

export const migrationCheck = z.object({ local_resources: z.array(z.string()).default([]) });

export const tasks = z.array(
  z.object({
    upid: z.string(),
    node: words,
    type: z.string(),
    id: text,
    user: z.string(),
    starttime: numeric,
    endtime: amount,
    status: text,
  }),
);

export const taskStatus = z.object({ status: z.string(), exitstatus: text });

export const taskLog = z.array(z.object({ n: numeric, t: text }));

export const storageConfigs = z.array(
  z.object({ storage: words, type: z.string(), server: text, portal: text, export: text, pool: text }),
);

export const volumes = z.array(
  z.object({
    volid: z.string(),
    vmid: amount,
    size: amount,
    used: amount,
    ctime: amount,
    protected: flag.default(false),
    verification: z.object({ state: z.string() }).optional(),
  }),
);

export const backupJobs = z.array(
  z.object({
    id: z.string(),
    enabled: flag.default(true),
    schedule: text,
    storage: text,
    node: text,
    all: flag.default(false),
    vmid: text,
    exclude: text,
    pool: text,
    "next-run": amount,
  }),
);

export const scheduledRuns = z.array(z.object({ timestamp: numeric }));

export const replications = z.array(
  z.object({
    guest: numeric,
    target: words,
    fail_count: amount,
    error: text,
    last_sync: amount,
    disable: flag.optional(),
  }),
);

export const disks = z.array(
  z.object({ devpath: z.string(), model: text, type: text, size: numeric, health: text, wearout: text }),
);

export const zfsPools = z.array(z.object({ name: words, health: z.string(), size: numeric, alloc: numeric }));

const zfsDevice = z.object({
  name: words,
  state: text,
  read: amount.catch(undefined),
  write: amount.catch(undefined),
  cksum: amount.catch(undefined),
  get children() {
    return z.array(zfsDevice).optional();
  },
});

export const zfsDetail = z.object({ scan: text, errors: text, children: z.array(zfsDevice).default([]) });

export const cephStatus = z.object({
  health: z.object({
    status: z.string(),
    checks: z
      .record(z.string(), z.object({ summary: z.object({ message: z.string() }), muted: flag.optional() }))
      .default({}),
  }),
});

/** A row leaves out the samples that are missing. */
export const history = z.array(z.object({ time: numeric }).catchall(amount.catch(undefined)));

export const nextId = numeric;

export async function shaped<T>(shape: z.ZodType<T>, answer: Promise<unknown>): Promise<T> {
  const checked = shape.safeParse(await answer);
  if (checked.success) return checked.data;
  const [issue] = checked.error.issues;
  throw new LabError(
    "upstream",
    `Proxmox answered in an unexpected shape (${issue?.path.join(".")}: ${issue?.message})`,
    {
      fix: "Check that the URL points at Proxmox VE 7 or later.",
    },
  );
}
