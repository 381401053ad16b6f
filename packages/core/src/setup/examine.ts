import { clip } from "../answer/format.js";
import { refusalOf } from "../changes/policy.js";
import { groupBy } from "../collections.js";
import { explain, isLabError } from "../errors.js";
import { shapeOf } from "../input/schema.js";
import type { Instance } from "../lab/instance.js";
import type { Lab } from "../lab/lab.js";
import { type LabOptions, openLab } from "../lab/open.js";
import type { Checkup, MissingPrivilege } from "../plugin/check.js";
import type { Plugin } from "../plugin/plugin.js";
import { isChangeTool } from "../plugin/tool.js";
import { withDeadline, within } from "../scope.js";
import { Redactor } from "../secrets/redactor.js";
import { variablesOf } from "../settings/values.js";
import { secretsIn } from "./fields.js";
import { hasFailed, type Report, type Verdict } from "./report.js";
import { type Endpoint, examineTls, isTunnel } from "./tls.js";

interface Heard extends Checkup {
  where?: string;
  gaps?: string[];
  error?: unknown;
}

/** Tries every system that is on, or only those named, and closes its connections again. */
export async function examineLab(options: LabOptions, only?: string[]): Promise<{ lab: Lab; reports: Report[] }> {
  const stop = new AbortController();
  const endpoints = new Map<unknown, Endpoint[]>();
  try {
    const plugins = options.plugins.map((plugin) => watched(plugin, endpoints));
    const lab = await openLab({ ...options, plugins }, stop.signal);
    const reports = lab.instances
      .filter(({ plugin }) => only?.includes(plugin.id) ?? true)
      .map((instance) =>
        within({ signal: stop.signal, redactor: new Redactor(lab.redactor) }, async () => {
          const heard = await ask(instance, lab);
          return reportOn(instance, heard, endpoints.get(instance.settings.values) ?? []);
        }),
      );
    return { lab, reports: await Promise.all(reports) };
  } finally {
    stop.abort();
  }
}

/** Only a plugin knows which addresses its settings mean, so note each one that it opens. */
function watched(plugin: Plugin, bySettings: Map<unknown, Endpoint[]>): Plugin {
  return {
    ...plugin,
    connect(settings, context) {
      const opened: Endpoint[] = [];
      bySettings.set(settings, opened);
      return plugin.connect(settings, {
        ...context,
        http(options) {
          const http = context.http(options);
          if (!opened.some((earlier) => earlier.http.url === http.url)) opened.push({ http, options });
          return http;
        },
      });
    },
  };
}

/** What the system said, up to the first error. */
async function ask(instance: Instance, lab: Lab): Promise<Heard> {
  const { plugin } = instance;
  const changes = plugin.tools.filter((tool) => isChangeTool(tool) && !refusalOf(tool, plugin, lab));
  const heard: Heard = plugin.check || plugin.facets?.health ? {} : { untested: "it has no test of its own" };
  await withDeadline(instance.label, lab.settings.timeout * 1000, async () => {
    const context = await instance.context();
    heard.where = await instance.where();
    const check = await plugin.check?.();
    Object.assign(heard, await check?.run({ ...context, changes: changes.map(({ name }) => name) }));
    if (!heard.missing && !heard.failures?.length) heard.gaps = (await plugin.facets?.health?.(context))?.gaps;
  }).catch((error: unknown) => (heard.error = error));
  return heard;
}

async function reportOn(instance: Instance, heard: Heard, opened: Endpoint[]): Promise<Report> {
  const { mistake } = instance.settings;
  if (mistake)
    return { instance, verdicts: [{ level: "FAIL", topic: "settings", text: clip(mistake, 1000) }], pinnable: [] };

  const endpoints = heard.untested ? [] : opened.filter((endpoint) => !isTunnel(endpoint));
  const thrown = heard.error === undefined ? [] : [failureOf(heard.error)];
  const failures = [...thrown, ...(heard.failures ?? []).map((text) => verdict("FAIL", "answer", text))];
  const failureText = failures.map(({ text }) => text).join(" ") || undefined;
  const canPin = variablesOf(shapeOf(instance.plugin.settings), "").some(({ path }) => path.at(-1) === "fingerprint");
  const tls = (await Promise.all(endpoints.map((one) => examineTls(one, canPin, failureText)))).filter(
    (one) => one !== undefined,
  );
  const canBePinned = tls.some((finding) => finding.canBePinned);
  const place = placeOf(heard.where, endpoints);
  const isReached = !thrown.some(({ topic }) => topic === "address" || topic === "settings");
  const verdicts = [
    ...(isReached && place ? [verdict("ok", "address", place)] : []),
    ...tls.map((finding) => finding.verdict),
    ...(failures.length === 0 ? [credentialsOf(instance, heard)] : []),
    ...(heard.version ? [verdict("ok", "version", heard.version)] : []),
    // The certificate's own verdict says more than the error that it caused.
    ...failures.filter(
      ({ topic }) => topic !== "TLS" || !hasFailed({ verdicts: tls.map((finding) => finding.verdict) }),
    ),
    ...(failures.length === 0 && !heard.untested ? privilegesOf(heard) : []),
  ];
  const distinct = new Map(verdicts.map((one) => [`${one.topic} ${one.text}`, { ...one, text: clip(one.text, 1000) }]));
  return {
    instance,
    verdicts: [...distinct.values()],
    pinnable: canBePinned ? tls.flatMap(({ certificate }) => certificate ?? []) : [],
  };
}

function placeOf(where: string | undefined, endpoints: Endpoint[]): string {
  const urls = endpoints.map(({ http }) => http.url).filter((url) => !where?.includes(new URL(url).host));
  return [where, ...urls].filter(Boolean).join(", ");
}

function failureOf(error: unknown): Verdict {
  const text = explain(error);
  if (!isLabError(error)) return verdict("FAIL", "answer", text);
  if (/untrusted certificate|not the pinned one/.test(text)) return verdict("FAIL", "TLS", text);
  if (error.kind === "unreachable") return verdict("FAIL", "address", text);
  if (error.kind === "settings") return verdict("FAIL", "settings", text);
  if (error.kind === "denied") return verdict("FAIL", error.status === 403 ? "privileges" : "credentials", text);
  return verdict("FAIL", "answer", error.status === 404 ? `${text}. Check the URL's port and path.` : text);
}

function credentialsOf({ plugin, settings }: Instance, { account, untested }: Heard): Verdict {
  if (untested) return verdict("ok", "settings", `valid, but not tried: ${untested}`);
  if (account) return verdict("ok", "credentials", `accepted, as ${account}`);
  const hasSecret = secretsIn(settings.values, shapeOf(plugin.settings)).length > 0;
  return verdict("ok", "credentials", hasSecret ? "accepted" : "access works with no secret in the settings");
}

function privilegesOf({ missing, gaps = [] }: Heard): Verdict[] {
  const lacks = describeMissing(missing ?? []);
  const unchecked = gaps.map((gap) => verdict("warn", "answer", `not checked: ${gap}`));
  if (lacks.length + unchecked.length > 0) return [...lacks, ...unchecked];
  return [verdict("ok", "privileges", missing ? "none missing" : "enough for the overview")];
}

/** One line for all that one use lacks, shared by the uses that lack the same. */
function describeMissing(missing: MissingPrivilege[]): Verdict[] {
  const uses = [...groupBy(missing, ({ neededFor, isOptional }) => `${neededFor} ${!isOptional}`).values()].map(
    (same) => ({
      ...(same[0] as MissingPrivilege),
      privilege: [...new Set(same.map(({ privilege }) => privilege))].join(", "),
    }),
  );
  return [...groupBy(uses, ({ privilege, isOptional }) => `${privilege} ${!isOptional}`).values()].map((same) => {
    const { privilege, isOptional } = same[0] as MissingPrivilege;
    const text = `lacks ${privilege}; needed for ${same.map(({ neededFor }) => neededFor).join(", ")}`;
    return verdict(isOptional ? "warn" : "FAIL", "privileges", text);
  });
}

function verdict(level: Verdict["level"], topic: Verdict["topic"], text: string): Verdict {
  return { level, topic, text };
}
