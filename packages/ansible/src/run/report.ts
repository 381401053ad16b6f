import {
  clip,
  count,
  groupBy,
  hideSecrets,
  isRecord,
  MASK,
  quote,
  redact,
  type Section,
  some,
} from "@homelab/mcp-core";
import { leavesOf, shownVariable } from "../secrets.js";
import type { TaskResult, Transcript } from "./transcript.js";

const SECRET_FILE =
  /secret|passw|token|credential|shadow|vault|private|id_[a-z\d]+\b|\.env\b|key\b|\.pem\b|netrc|pgpass/i;
/** As text, as the number that YAML makes of 0600, 0400 or 0640, or in symbols. */
const PRIVATE_MODE = /^(?:0?[0-7]{2}0|384|256|416|.*\bg?o=(?:,.*)?)$/;
const DIFF_LINES = 20;
const NOISE = ["changed", "failed", "start", "end", "delta", "cmd", "ansible_facts.discovered_interpreter_python"];

export function outcomeOf({ recap = {}, error }: Transcript): string {
  const counts = Object.values(recap);
  const amounts = {
    failed: counts.filter(({ failures }) => failures > 0).length,
    unreachable: counts.filter(({ unreachable }) => unreachable > 0).length,
    changed: counts.filter(({ changed }) => changed > 0).length,
  };
  const parts = Object.entries(amounts).flatMap(([word, amount]) => (amount > 0 ? `${amount} ${word}` : []));
  return error
    ? `broke off: ${error}`
    : `ran on ${count(counts.length, "host")}: ${parts.join(", ") || "none changed"}`;
}

/** Failures, a recap for each host, what changed, and what debug tasks printed. */
export function playbookSections(transcript: Transcript, { isRead = false } = {}): Section[] {
  const rows = Object.entries(transcript.recap ?? {}).map(([host, counts]) => ({
    host,
    ok: counts.ok,
    changed: counts.changed,
    failed: counts.failures || undefined,
    unreachable: counts.unreachable || undefined,
    skipped: counts.skipped || undefined,
  }));
  const printed = transcript.results.filter(({ module, status }) => module === "debug" && status === "ok");
  return [
    failureSection(transcript),
    // A report that went well is what it printed.
    { rows: isRead && !transcript.hasFailed && printed.length > 0 ? [] : rows },
    changeSection("Changed", transcript),
    { title: "Printed", quoted: byHosts(printed, (result) => [`${clip(result.task)}:`, ...outputOf(result.data)]) },
  ];
}

/** What a module returned, once for all hosts that returned the same. */
export function moduleSections(transcript: Transcript): Section[] {
  const answered = transcript.results.filter(({ status }) => status === "ok" || status === "changed");
  return [
    failureSection(transcript),
    { title: "Results", quoted: byHosts(answered, ({ status, data }) => [status, ...outputOf(data)]) },
  ];
}

export function failureSection({ results, recap }: Transcript): Section {
  // A failure that a rescue block dealt with is not in the recap.
  const failures = results.filter(
    ({ status, host }) => status === "unreachable" || (status === "failed" && recap?.[host]?.failures !== 0),
  );
  const lineOf = ({ status, task, data }: TaskResult): string[] => [
    `${status === "failed" ? `failed at ${quote(task, 80)}` : status}: ${reasonOf(data)}`,
  ];
  return { lines: byHosts(failures, lineOf) };
}

export function changeSection(title: string, { results }: Transcript): Section {
  const changed = results.filter(({ status }) => status === "changed");
  return { title, quoted: byHosts(changed, (result) => [clip(result.task), ...diffOf(result)]) };
}

function byHosts(results: TaskResult[], linesOf: (result: TaskResult) => string[]): string[] {
  return [...groupBy(results, (result) => linesOf(result).join("\n"))].flatMap(([text, same]) => {
    const hosts = some([...new Set(same.map(({ host }) => host))].sort(), 12);
    return `[${hosts}] ${text}`.split("\n");
  });
}

function reasonOf(data: Record<string, unknown>): string {
  const item = Array.isArray(data.results) ? data.results.find((each) => isRecord(each) && each.failed) : undefined;
  if (item) return reasonOf(item);
  if (data.censored) return "hidden by no_log";
  const output = redact(String(data.stderr || data.module_stderr || data.stdout || "")).trim();
  const words = [data.rc ? `exit ${data.rc}` : data.msg, output ? output.split("\n").at(-1) : data.rc && data.msg];
  return quote(words.filter(Boolean).join(": ") || "no reason given", 400);
}

function outputOf(data: Record<string, unknown>): string[] {
  // slurp returns a file in base64, which would carry its secrets past the redactor.
  const plain = data.encoding === "base64" ? { content: Buffer.from(String(data.content), "base64").toString() } : data;
  return leavesOf(hideSecrets(plain))
    .filter(([path, value]) => value !== "" && !NOISE.some((name) => `${path}.`.startsWith(`${name}.`)))
    .flatMap(([path, value]) => {
      if (path === "rc" && value === "0") return [];
      if (/^(?:msg|stdout|content)(?:\.\d+)?$/.test(path)) return value.trimEnd().split("\n");
      return `${path}: ${/(?:^|[._])(?:env|local)\./.test(path) ? shownVariable([path, value]) : value}`;
    })
    .map((line) => `  ${line}`);
}

function diffOf({ diffs, mode, file }: TaskResult): string[] {
  return diffs.flatMap(({ path, lines }) => {
    if (lines.length === 0) return [];
    const name = clip(file && !file.includes("{{") ? file : path);
    if (SECRET_FILE.test(`${path} ${file}`) || PRIVATE_MODE.test(mode))
      return `  ${name}: ${count(lines.length, "line")} hidden, as the file may hold secrets`;
    // The signs go on afterwards, since some secrets are known by how their line starts.
    const bare = lines.map((line) => line.replace(/^[+-]/, ""));
    const shown = redact(bare.join("\n")).split("\n");
    if (shown.length !== lines.length) return `  ${name}: ${count(lines.length, "line")} hidden, as they hold a key`;
    // Where a secret is replaced, nothing knows the old value any more.
    const hasSecret = shown.some((line, index) => line !== bare[index]);
    const signed = lines.map((line, index) => {
      const sign = /^[+-]/.exec(line)?.[0] ?? "";
      return `  ${sign} ${hasSecret && sign === "-" ? MASK : clip(shown[index] ?? "")}`;
    });
    const rest = signed.length > DIFF_LINES ? [`  and ${signed.length - DIFF_LINES} more`] : [];
    return [...(name ? [`  ${name}:`] : []), ...signed.slice(0, DIFF_LINES), ...rest];
  });
}
