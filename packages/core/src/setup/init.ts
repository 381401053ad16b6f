import { existsSync } from "node:fs";
import { print, type SetupInvocation } from "../cli/command.js";
import { LabError } from "../errors.js";
import { notFound } from "../input/names.js";
import { readSettingsFile, settingsPath } from "../settings/file.js";
import { clientsOf } from "./clients.js";
import { entryFor } from "./entry.js";
import { entryText, mergeInto } from "./merge.js";
import { SettingsDocument } from "./settings-document.js";

export async function init(invocation: SetupInvocation): Promise<number> {
  const { name, options, words } = invocation;
  if (options.demo || options.demoData) throw new LabError("input", "init sets up your own lab; the demo needs none.");
  const path = settingsPath(options.env);
  // A file with a mistake stops here, so that it is never written over.
  if (existsSync(path)) await readSettingsFile(options.env);
  const document = new SettingsDocument(path, options.plugins);

  const [verb, ...ids] = words;
  if (verb === undefined) {
    if (process.stdin.isTTY && process.stdout.isTTY) return (await import("./wizard.js")).wizard(invocation, document);
    throw new LabError("input", "init needs a terminal", {
      fix: `Without one, use ${name} init print CLIENT, or merge.`,
    });
  }
  const all = clientsOf(options.env);
  const known = all.map(({ id }) => id);
  if (!["print", "merge"].includes(verb) || ids.length === 0)
    throw new LabError("input", `Write init, init print CLIENT or init merge CLIENT. Clients: ${known.join(", ")}.`);
  for (const id of ids) if (!known.includes(id)) throw notFound("client", id, known);

  const clients = all.filter(({ id }) => ids.includes(id));
  const { entry, notes } = await entryFor(invocation, document);
  for (const note of notes) process.stderr.write(`${note}\n`);
  if (verb === "print") {
    for (const client of clients) {
      process.stderr.write(`For ${client.files.join(" and ")}:\n`);
      print(entryText(client, entry));
    }
    return 0;
  }
  const results = clients.flatMap((client) => client.files.map((file) => mergeInto(file, client, entry)));
  for (const { isDone, message } of results) (isDone ? process.stdout : process.stderr).write(`${message}\n`);
  return results.every(({ isDone }) => isDone) ? 0 : 1;
}
