import type { Pages } from "../answer/pages.js";
import type { AuditTrail } from "../audit/trail.js";
import type { PlanStore } from "../changes/store.js";
import type { Log } from "../log.js";
import type { Plugin } from "../plugin/plugin.js";
import type { Redactor } from "../secrets/redactor.js";
import type { ServerSettings } from "../settings/server.js";
import type { Instance } from "./instance.js";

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
  closing: AbortSignal;
  log: Log;
}
