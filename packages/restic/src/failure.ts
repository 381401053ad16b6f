import { clip, LabError, type ProgramResult, quote, redact } from "@homelab/mcp-core";

const NO_ANSWER = /connection refused|no such host|no route to host|i\/o timeout|timed out|could not resolve/i;
const NO_ACCESS = /permission denied|access ?denied|forbidden|unauthorized|signature|access key/i;
const NOT_THERE = /no such file|does not exist|not found|404/i;
const BOILERPLATE = /^Is there a repository at|^the `unlock` command/;

/**
 * Why restic failed. Its words decide, not its exit code: before 0.17 every failure is 1, and a config file that
 * cannot be reached is reported much like one that is missing.
 */
export function failureOf(repository: string, result: Pick<ProgramResult, "stderr" | "exitCode">): LabError {
  const lines = messagesIn(result.stderr);
  const text = lines.join("\n");
  const reason = lines.findLast((line) => line.startsWith("Fatal:")) ?? lines.at(-1) ?? `exit ${result.exitCode}`;
  const quoted = quote(reason.replace(/^Fatal: /, ""), 300);
  if (/wrong password or no key found/.test(text))
    return new LabError("denied", `Wrong password for ${repository}`, {
      fix: "The repository exists; the operator must correct the password setting.",
    });
  if (/repository is already locked/.test(text))
    return new LabError("refused", `${repository} is locked: ${quoted}`, { fix: "See restic_status." });
  if (NO_ANSWER.test(reason)) return new LabError("unreachable", `Cannot reach ${repository}: ${quoted}`);
  if (NO_ACCESS.test(reason))
    return new LabError("denied", `The storage of ${repository} refused access: ${quoted}`, {
      fix: "Check the file rights or the backend's credentials.",
    });
  if (/unable to open (?:config file|repository)|repository does not exist/.test(reason) && NOT_THERE.test(reason))
    return new LabError("settings", `There is no restic repository at ${repository}`, {
      fix: "Check the repository setting, and that its disk is mounted.",
    });
  return new LabError("upstream", `restic failed: ${quoted}`, { reason: clip(reason) });
}

/** From 0.17, restic retries a refused key or a dead backend for 15 minutes. Its second try is enough to tell. */
export function giveUpOnRetries(repository: string): (errorLines: string[]) => void {
  let retries = 0;
  return (errorLines) => {
    for (const line of errorLines) {
      const reason = /^Stat\(<config\/\w*>\) returned error, retrying after \S+ (.*)/.exec(line)?.[1];
      if (reason && ++retries > 1)
        throw failureOf(repository, { stderr: `Fatal: unable to open config file: ${reason}`, exitCode: 1 });
    }
  };
}

/** The last lines of standard error. From 0.18, `--json` wraps a fatal error in an object. */
export function messagesIn(stderr: string): string[] {
  const last = stderr.trim().split("\n").slice(-200);
  return redact(last.map(unwrap).join("\n"))
    .split("\n")
    .filter((line) => line.trim() !== "" && !BOILERPLATE.test(line));
}

function unwrap(line: string): string {
  return line.startsWith('{"message_type":"exit_error"') ? String(JSON.parse(line).message) : line;
}
