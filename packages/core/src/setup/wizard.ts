import { existsSync } from "node:fs";
import { confirm, intro, log, multiselect, outro } from "@clack/prompts";
import { print, type SetupInvocation } from "../cli/command.js";
import { coerce } from "../input/coerce.js";
import { isTurnedOff } from "../settings/systems.js";
import { clientsOf } from "./clients.js";
import { entryFor } from "./entry.js";
import { examineLab } from "./examine.js";
import { setInEnv } from "./fields.js";
import { interview } from "./interview.js";
import { entryText, mergeInto } from "./merge.js";
import { answered, show, whileSpinning } from "./prompts.js";
import type { SettingsDocument } from "./settings-document.js";
import { subjectsOf } from "./subjects.js";

/** Saves after each step, so that stopping loses only the system in hand. */
export async function wizard(invocation: SetupInvocation, document: SettingsDocument): Promise<number> {
  const { name } = invocation;
  intro(`${name} init`);
  await takeFound(invocation, document);
  await addSystems(invocation, document);
  document.save();
  log.success(`The settings are in ${document.path}, which only you can read.`);
  const isDone = await addToClients(invocation, document);
  const changes = document.get(["writes"]) ? "" : " Changes stay off until you set writes in the settings.";
  outro(`Ask your assistant what is broken, or run ${name} status.${changes}`);
  return isDone ? 0 : 1;
}

/** The systems that are on already: in the file, by a variable, or found as their own CLI would find them. */
async function takeFound({ options }: SetupInvocation, document: SettingsDocument): Promise<void> {
  const settings = existsSync(document.path) ? undefined : {};
  const { reports } = await whileSpinning("Testing what is set up already", () => examineLab({ ...options, settings }));
  const shown = reports.filter(({ instance }) => !instance.plugin.isCompanion);
  for (const report of shown) show(report.instance.label, report);
  const found = options.plugins.filter(
    (plugin) =>
      (plugin.tools.length > 0 || plugin.discover) &&
      shown.some(({ instance }) => instance.plugin.id === plugin.id) &&
      document.get(["systems", plugin.id]) === undefined,
  );
  if (found.length === 0) return;
  const wanted = await answered(
    multiselect({
      message: "Found these. Which may the assistant see?",
      options: found.map(({ id, title }) => ({ value: id, label: title })),
      initialValues: found.map(({ id }) => id),
      required: false,
    }),
  );
  for (const plugin of found) {
    const path = ["systems", plugin.id];
    if (!wanted.includes(plugin.id)) {
      document.set(path, "off");
    } else if (!plugin.detect?.(options.env, { isStandalone: false })) {
      // A client has no shell. What a system's own CLI reads too goes into the client's entry instead.
      const variables = setInEnv(plugin, options.env);
      for (const { path: keys, value } of variables) document.set([...path, ...keys], value);
      if (variables.length > 0) log.info(`Copied ${variables.map(({ name }) => name).join(", ")} into the settings.`);
    }
  }
  document.save();
}

async function addSystems({ options: { plugins, env } }: SetupInvocation, document: SettingsDocument): Promise<void> {
  // Named instances are edited by hand.
  const subjects = plugins.filter(({ id }) => !document.get(["systems", id, "instances"])).flatMap(subjectsOf);
  if (subjects.length === 0) return;
  const hintFor = (section: unknown): string | undefined => {
    if (section === undefined) return undefined;
    return isTurnedOff(section) ? "off" : "in the settings";
  };
  const chosen = await answered(
    multiselect({
      message: "Which systems shall be added or changed?",
      options: subjects.map((one, index) => ({
        value: index,
        label: one.title,
        hint: hintFor(document.get(one.path)),
      })),
      required: false,
    }),
  );
  for (const subject of subjects.filter((_, index) => chosen.includes(index))) {
    const values = await interview(subject, document, env);
    if (!values) continue;
    for (const [key, value] of Object.entries(values)) document.set([...subject.path, key], value);
    const off = (coerce(document.get(["off"]), { type: "array" }) ?? []) as string[];
    if (off.includes(subject.plugin.id))
      document.set(
        ["off"],
        off.filter((id) => id !== subject.plugin.id),
      );
    document.save();
  }
}

async function addToClients(invocation: SetupInvocation, document: SettingsDocument): Promise<boolean> {
  const all = clientsOf(invocation.options.env);
  const options = all.map(({ id, title, files }) => ({
    value: id,
    label: files.some((file) => existsSync(file)) ? `${title} (found)` : title,
  }));
  const ids = await answered(multiselect({ message: "Which clients do you use?", options, required: false }));
  if (ids.length === 0) return true;
  const { entry, notes } = await entryFor(invocation, document);
  for (const note of notes) log.info(note);

  let isDone = true;
  for (const client of all.filter(({ id }) => ids.includes(id))) {
    const message = `Add ${entry.name} to ${client.files.join(" and ")}? No prints the entry.`;
    const mayMerge = await answered(confirm({ message }));
    const results = mayMerge ? client.files.map((file) => mergeInto(file, client, entry)) : [];
    for (const result of results) log[result.isDone ? "success" : "error"](result.message);
    const hasFailed = results.some((result) => !result.isDone);
    if (!mayMerge || hasFailed) print(`\n${entryText(client, entry)}\n`);
    isDone &&= !hasFailed;
  }
  return isDone;
}
