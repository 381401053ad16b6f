import { EventEmitter, setMaxListeners } from "node:events";
import { join } from "node:path";
import { Pages } from "../answer/pages.js";
import { AuditTrail } from "../audit/trail.js";
import { PlanStore } from "../changes/store.js";
import { isRecord } from "../collections.js";
import { LabError } from "../errors.js";
import { didYouMean } from "../input/names.js";
import { createLog } from "../log.js";
import { type Environment, type Plugin, prefixOf } from "../plugin/plugin.js";
import { Redactor } from "../secrets/redactor.js";
import { inlineSettings, readSettingsFile, type SettingsFile } from "../settings/file.js";
import { readServerSettings } from "../settings/server.js";
import { type InstanceSettings, readInstances } from "../settings/systems.js";
import { type Attempt, Http } from "../upstream/http.js";
import { programRunner, type RunProgram } from "../upstream/program.js";
import { addressBookOf } from "./address-book.js";
import { checkSettings, Instance, labelOfInstance } from "./instance.js";
import type { Lab } from "./lab.js";
import { sshHostsOf } from "./ssh-hosts.js";

export interface LabOptions {
  /** One plugin makes a standalone server, whose own tools carry that system's prefix. Several make an aggregator. */
  plugins: Plugin[];
  /** Default: the process's environment. */
  env?: Environment;
  /** Settings in the shape of the settings file, which is then not read. */
  settings?: Record<string, unknown>;
  /** Serve the demo lab, and nothing real. */
  demo?: boolean;
  /** A file that a plugin builds its demo from. It implies `demo`. */
  demoData?: string;
}

/** Reads the settings and prepares every system that is on. It makes no request. */
export async function openLab(options: LabOptions, closing: AbortSignal): Promise<Lab> {
  const { plugins, env = process.env } = options;
  setMaxListeners(0, closing);
  const redactor = new Redactor();
  const onSecret = (value: string): void => redactor.add([value]);
  const file = options.settings ? inlineSettings(options.settings) : await readSettingsFile(env);
  const settings = readServerSettings(file, env, onSecret);
  const isDemo = Boolean(options.demo || options.demoData);
  // A plan made in the demo must never be confirmed against a real lab.
  if (isDemo) settings.stateDir = join(settings.stateDir, "demo");
  const log = createLog(settings.logLevel, (text) => informedRedactor().redact(text));
  const only = plugins.length === 1 ? plugins[0] : undefined;
  if (!only) checkSystemNames(plugins, file, settings.off);

  const events: Lab["events"] = new EventEmitter();
  const instantiate = (plugin: Plugin, own: InstanceSettings, run: RunProgram): Instance => {
    const maskCredentials = (values: (string | undefined)[]): void => redactor.add(values);
    const stateDir = join(settings.stateDir, plugin.id, encodeURIComponent(own.name ?? ""));
    const system = labelOfInstance(plugin, own);
    const onAttempt = (attempt: Attempt): void => void events.emit("request", { system, ...attempt });
    const owner = { title: plugin.title, closing, maskCredentials, onAttempt };
    return new Instance(plugin, own, {
      name: own.name,
      env,
      closing,
      stateDir,
      run,
      maskCredentials,
      http: (http) => new Http(http, owner),
      sshHostsOf: (id) => sshHostsOf(id, instances),
    });
  };
  const enabled = plugins.filter(({ id }) => !settings.off.includes(id));
  const configured = isDemo
    ? await (
        await import("../demo/start.js")
      ).startDemo(enabled, { dataFile: options.demoData, closing, onSecret, instantiate })
    : enabled.flatMap((plugin) =>
        readInstances(plugin, { env, file, isStandalone: Boolean(only), onSecret }).map((own) =>
          instantiate(plugin, own, programRunner(env)),
        ),
      );
  const instances = only || configured.some(({ plugin }) => !plugin.isCompanion) ? configured : [];
  // An answer from one system may hold another's credential, so all are known before any text leaves.
  const informedRedactor = (): Redactor => {
    checkSettings(configured);
    return redactor;
  };

  return {
    prefix: only ? prefixOf(only) : "lab",
    isStandalone: Boolean(only),
    isDemo,
    settings,
    plugins,
    instances,
    get redactor() {
      return informedRedactor();
    },
    pages: new Pages(addressBookOf({ instances, settings, redactor, closing })),
    plans: new PlanStore(join(settings.stateDir, "plans")),
    audit: new AuditTrail(settings.stateDir, log),
    running: new Set(),
    page: {},
    events,
    closing,
    log,
  };
}

function checkSystemNames(plugins: Plugin[], file: SettingsFile, off: string[]): void {
  const ids = plugins.map(({ id }) => id);
  const named = Object.keys(isRecord(file.data.systems) ? file.data.systems : {});
  const unknown = [...named, ...off].find((id) => !ids.includes(id));
  if (!unknown) return;
  const place = file.locate(["systems", unknown]) ?? "The settings";
  throw new LabError(
    "settings",
    `${place}: no system is named ${unknown}.${didYouMean(unknown, ids) || ` Known: ${ids.join(", ")}.`}`,
  );
}
