import { dirname } from "node:path";
import { confirm, log, password, select, text } from "@clack/prompts";
import { ago, clip } from "../answer/format.js";
import { print } from "../cli/command.js";
import { isRecord } from "../collections.js";
import { coerce } from "../input/coerce.js";
import type { Environment } from "../plugin/plugin.js";
import { resolvePath } from "../settings/file.js";
import { examineLab } from "./examine.js";
import { setInEnv, withAbsolutePaths } from "./fields.js";
import { answered, show, whileSpinning } from "./prompts.js";
import { hasFailed, type Report } from "./report.js";
import type { SettingsDocument } from "./settings-document.js";
import { type Question, questionsFor, type Subject } from "./subjects.js";

type Values = Record<string, unknown>;

/** Asks for one system's settings until they work. Undefined if the person gives up. */
export async function interview(
  subject: Subject,
  document: SettingsDocument,
  env: Environment,
): Promise<Values | undefined> {
  const present = document.get(subject.path);
  let values: Values = isRecord(present) ? present : {};
  for (const { name } of setInEnv(subject.plugin, env))
    log.warn(`${name} is set in this shell, where it overrides the file.`);
  const test = (): Promise<Report> =>
    whileSpinning(`Testing ${subject.title}`, () => tryOut(subject, values, document, env));
  const commands = (await subject.plugin.check?.())?.leastPrivilege;

  for (;;) {
    values = await askAll(subject, values, env);
    let report = await test();
    const fingerprint = await askToPin(subject, report, values);
    if (fingerprint) {
      values = { ...values, fingerprint };
      report = await test();
    }
    show(subject.title, report);
    if (!hasFailed(report)) return values;
    const next = await askWhatNext(commands);
    if (next !== "again") return next === "keep" ? values : undefined;
  }
}

async function askAll(subject: Subject, before: Values, env: Environment): Promise<Values> {
  const values = { ...before };
  for (const question of questionsFor(subject)) {
    const { key, field, unless, onlyWith } = question;
    if ((unless && values[unless]) || (onlyWith && !values[onlyWith])) continue;
    const message = `${subject.title} ${key}${field.description ? `: ${field.description}` : ""}`;
    if (field.secret) {
      values[key] = await askSecret(message, question, values[key]);
    } else {
      const initialValue = [values[key] ?? []].flat().join(", ");
      const typed = await answered(
        text({ message: hinted(message, question), initialValue, validate: validatorOf(question) }),
      );
      if (typed === initialValue) continue;
      values[key] = withAbsolutePaths(coerce(typed, field), field, (path) => resolvePath(path, ".", env));
    }
  }
  return values;
}

async function askSecret(message: string, question: Question, present: unknown): Promise<unknown> {
  if (present && (await answered(confirm({ message: `Keep the ${question.key} that it has?` })))) return present;
  const typed = await answered(password({ message: hinted(message, question), validate: validatorOf(question) }));
  return typed?.trim() || undefined;
}

function hinted(message: string, { isRequired }: Question): string {
  return isRequired ? message : `${message} (Enter for none)`;
}

function validatorOf({ isRequired }: Question): (typed?: string) => string | undefined {
  return (typed) => (isRequired && !typed?.trim() ? "This is needed. Ctrl-C stops." : undefined);
}

/** Tests the answers alone: the shell's variables would override them. */
async function tryOut(subject: Subject, values: Values, document: SettingsDocument, env: Environment): Promise<Report> {
  const { plugin, path, shape } = subject;
  const overriding = setInEnv(plugin, env).flatMap(({ name }) => [name, `${name}_FILE`]);
  const kept = Object.entries(env).filter(
    ([name]) => !overriding.includes(name) && !/^HOMELAB_(?:OFF|WRITES)$/.test(name),
  );
  const absolute = withAbsolutePaths(values, shape, (file) => resolvePath(file, dirname(document.path), env));
  const settings = path.reduceRight((inner, key) => ({ [key]: inner }), absolute) as Values;
  const { reports } = await examineLab({ plugins: [plugin], settings, env: Object.fromEntries(kept) });
  return reports[0] as Report;
}

/** A handshake that fails sends nothing, so up to here no credential has gone to an untrusted certificate. */
async function askToPin(
  { shape }: Subject,
  { pinnable }: Report,
  values: Values,
): Promise<string | string[] | undefined> {
  const field = shape.properties?.fingerprint;
  if (!field || pinnable.length === 0) return undefined;
  const described = pinnable.map(
    ({ url, subject, issuer, expiresAt, fingerprint }) =>
      `${url}\nMade out to ${clip(subject, 60)} by ${clip(issuer, 60)}; expires ${ago(expiresAt)}. SHA-256:\n${fingerprint}`,
  );
  const problem = values.fingerprint ? "is NOT the one that is pinned" : "is not trusted";
  log.warn([`This certificate ${problem}. Nothing has been sent to it.`, ...described].join("\n"));
  const message = "Compare the fingerprint with the one on that machine. Pin it?";
  if (!(await answered(confirm({ message, initialValue: false })))) return undefined;
  const fingerprints = pinnable.map(({ fingerprint }) => fingerprint);
  return field.type === "array" ? fingerprints : fingerprints[0];
}

async function askWhatNext(commands?: string): Promise<string> {
  const options = [
    { value: "again", label: "Change the answers" },
    ...(commands ? [{ value: "commands", label: "Show how to make an account for it" }] : []),
    { value: "keep", label: "Save them anyway" },
    { value: "skip", label: "Skip this system" },
  ];
  const next = await answered(select({ message: "It does not work yet", options }));
  if (next !== "commands") return next;
  print(`\n${commands}\n`);
  return askWhatNext();
}
