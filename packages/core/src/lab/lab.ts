import type { EventEmitter } from "node:events";
import type { Pages } from "../answer/pages.js";
import type { AuditOutcome, AuditTrail } from "../audit/trail.js";
import type { PlanStore, StoredPlan } from "../changes/store.js";
import type { Log } from "../log.js";
import type { Plugin } from "../plugin/plugin.js";
import type { Redactor } from "../secrets/redactor.js";
import type { ServerSettings } from "../settings/server.js";
import type { Attempt } from "../upstream/http.js";
import type { Instance } from "./instance.js";

/** What a caller may do, within what the server's own settings allow. */
export interface Rights {
  /** Default: all. */
  systems?: string[];
  /** Systems or tools, or "all", as in `HOMELAB_WRITES`. */
  writes: string[];
}

export interface LabEvents {
  call: [{ tool: string; outcome: AuditOutcome; milliseconds: number; characters: number }];
  request: [{ system: string } & Attempt];
  /** A plan needs a person's approval, and its client cannot ask for it. */
  waiting: [StoredPlan];
}

/** The state of one running server, which the pipeline and core's own tools share. */
export interface Lab {
  /** Of core's own tools: `lab`, or a standalone server's system. */
  prefix: string;
  isStandalone: boolean;
  isDemo: boolean;
  settings: ServerSettings;
  plugins: Plugin[];
  /** Of the systems that are on or misconfigured. */
  instances: Instance[];
  /** Knows the configured credentials. */
  redactor: Redactor;
  pages: Pages;
  plans: PlanStore;
  audit: AuditTrail;
  /** Changes that are being applied. Closing waits for them. */
  running: Set<Promise<unknown>>;
  /** Set when this is the lab as one HTTP caller may see it. */
  rights?: Rights;
  /** Set with `rights`: the whole lab, whose secrets are kept from that caller too. */
  whole?: Lab;
  /** Set while the page for people is served. */
  page: { url?: string };
  events: EventEmitter<LabEvents>;
  closing: AbortSignal;
  log: Log;
}
