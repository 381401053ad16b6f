import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { count } from "../answer/format.js";
import { print, type SetupInvocation } from "../cli/command.js";
import { notFound } from "../input/names.js";
import { shapeOf } from "../input/schema.js";
import type { Lab } from "../lab/lab.js";
import type { Environment, Plugin } from "../plugin/plugin.js";
import { readSettingsFile, readText, settingsPath } from "../settings/file.js";
import { serverSettings } from "../settings/server.js";
import { isTurnedOff, switchesOf } from "../settings/systems.js";
import { examineLab } from "./examine.js";
import { secretsIn, valueAt } from "./fields.js";
import { hasFailed, lacksRights, linesOf, type Verdict } from "./report.js";

/** Exits with 1 if anything fails, or if there is nothing to test. */
export async function doctor({ name, options, words, wantsAll }: SetupInvocation): Promise<number> {
  const ids = options.plugins.map(({ id }) => id);
  for (const word of words) if (!ids.includes(word)) throw notFound("system", word, ids);
  const { lab, reports } = await examineLab(options, words.length > 0 ? words : undefined);
  const chosen = lab.plugins.filter(({ id }) => words.length === 0 || words.includes(id));

  const own = lab.isDemo ? [] : [settingsVerdict(lab, options.env), stateVerdict(lab.settings.stateDir)];
  printBlock(lab.isDemo ? `${name} (demo data)` : name, linesOf(own));
  for (const { instance, verdicts } of reports) printBlock(instance.label, linesOf(verdicts));

  for (const plugin of chosen) {
    const isNeeded = reports.some((report) => report.instance.plugin === plugin && lacksRights(report));
    const commands = wantsAll || isNeeded ? (await plugin.check?.())?.leastPrivilege : undefined;
    // Not indented, so that a here-document can be pasted.
    if (commands) print(`# A least-privilege account for ${plugin.title}\n${commands}\n`);
  }

  const off = chosen.filter((plugin) => !reports.some(({ instance }) => instance.plugin === plugin));
  if (off.length > 0 && !lab.isDemo) {
    const { data } = await readSettingsFile(options.env);
    print(`Off: ${off.map((plugin) => describeOff(plugin, lab, data)).join(", ")}.`);
  }
  const failed = reports.filter(hasFailed).map(({ instance }) => instance.label);
  if (reports.length === 0) print(`No system is on. Run ${name} init, or set those variables.`);
  else if (failed.length > 0)
    print(`${failed.length} of ${count(reports.length, "system")} failed: ${failed.join(", ")}.`);
  else print(`${count(reports.length, "system")} passed.`);
  return reports.length === 0 || failed.length > 0 || hasFailed({ verdicts: own }) ? 1 : 0;
}

function printBlock(title: string, lines: string[]): void {
  print(`${[title, ...lines.map((line) => `  ${line}`)].join("\n")}\n`);
}

function describeOff(plugin: Plugin, { settings }: Lab, file: unknown): string {
  const { id } = plugin;
  if (settings.off.includes(id) || isTurnedOff(valueAt(file, ["systems", id]))) return `${id} (turned off)`;
  if (plugin.isCompanion) return `${id} (on beside another system)`;
  return `${id} (${
    switchesOf(plugin)
      .map(({ name }) => name)
      .join(" and ") || `systems.${id}`
  })`;
}

function settingsVerdict({ instances, settings }: Lab, env: Environment): Verdict {
  const path = settingsPath(env);
  const changes = settings.writes.length > 0 ? `changes are on for ${settings.writes.join(", ")}` : "changes are off";
  if (!existsSync(path)) return { level: "ok", topic: "settings", text: `no file at ${path}; ${changes}` };
  const secrets = [
    ...secretsIn(settings, shapeOf(serverSettings)),
    ...instances.flatMap(({ plugin, settings: { values } }) => secretsIn(values, shapeOf(plugin.settings))),
  ];
  const isShared = process.platform !== "win32" && (statSync(path).mode & 0o044) !== 0;
  const written = readText(path);
  if (isShared && secrets.some((secret) => written.includes(secret)))
    return { level: "warn", topic: "settings", text: `other users can read its secrets. Run: chmod 600 ${path}` };
  return { level: "ok", topic: "settings", text: `${path}; ${changes}` };
}

function stateVerdict(folder: string): Verdict {
  let existing = folder;
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  try {
    // With the slash, a plain file in the way is an error too.
    accessSync(`${existing}/`, constants.W_OK);
    return { level: "ok", topic: "state", text: folder };
  } catch {
    const text = `cannot write plans and the audit trail to ${folder}. Set HOMELAB_STATE_DIR to a folder of yours.`;
    return { level: "FAIL", topic: "state", text };
  }
}
