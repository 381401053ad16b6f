import { type ProgramResult, quote } from "@homelab/mcp-core";

const NO_INVENTORY = "No inventory was parsed";
const PLUGIN_FAILURE = /^(?:\* )?Failed to parse .*? with '?([\w.]+)'? plugin: (.*)/s;
const YAML_FILE = /\.(?:ya?ml|json)$/;
/** Where a parser goes on to quote the file, which may hold a secret. */
const EXCERPT = /(?:,| and) got:.*| The (?:error appears to be|offending line) .*/;
const QUOTED_LINE = /(?<=host definition|section entry|host pattern):? '.*'/;
/** What comes before the reason, in one version or another. */
const PREAMBLE = /^Failed to parse inventory: |^We were unable to read .*?(?=Syntax Error)|^.*?:\d+: /;

/** Ansible's error without the excerpt of the file that follows it, which may hold a secret. */
export function reasonIn({ stderr, exitCode }: Pick<ProgramResult, "stderr" | "exitCode">): string {
  const error = /^(?:ERROR!|\[ERROR\]:) ([^]*?)(?=\n\n|\nOrigin:|$(?![^]))/m.exec(stderr)?.[1];
  const inventoryReason = error?.startsWith(NO_INVENTORY) && inventoryReasonIn(stderr);
  if (inventoryReason) return `${NO_INVENTORY}: ${inventoryReason}`;
  const place = /(?:appears to be in|Origin:) '?([^'\n]+?)(?:': line |:)(\d+)/.exec(stderr);
  const words = error ?? (stderr.trim().split("\n").at(-1) || `exit ${exitCode}`);
  return quote(words, 300) + (place ? ` at ${place[1]}:${place[2]}` : "");
}

/** Every plugin tries a source and warns of its own failure. Only the one for that kind of file has the reason. */
function inventoryReasonIn(stderr: string): string | undefined {
  const warnings = stderr.split(/^(?:\[WARNING\]:|\[ERROR\]:|ERROR!) +/m);
  const end = warnings.findIndex((warning) => warning.startsWith("Unable to parse "));
  const source = /^Unable to parse (.*) as an inventory source/.exec(firstParagraph(warnings[end] ?? ""))?.[1];
  if (!source) return undefined;
  const failures = warnings.slice(0, end).flatMap((warning) => {
    const [, plugin, words] = PLUGIN_FAILURE.exec(firstParagraph(warning)) ?? [];
    return words && !words.startsWith("no root 'plugin' key") ? [{ plugin, words, warning }] : [];
  });
  const isFirstRight = YAML_FILE.test(source) || failures[0]?.plugin === "script";
  const failure = isFirstRight ? failures[0] : failures.at(-1);
  if (!failure) return `${source} is missing, or of no kind that Ansible reads`;
  const words = failure.words.replace(EXCERPT, "").replace(QUOTED_LINE, "").replace(PREAMBLE, "");
  const line =
    /^Origin: .*?:(\d+)(?::\d+)?$/m.exec(failure.warning)?.[1] ??
    /(?:^\S*:|appears to be in '.*?': line )(\d+)[:,] /.exec(failure.words)?.[1];
  return `${quote(words, 300)} at ${source}${line ? `:${line}` : ""}`;
}

/** Older versions wrap a warning, at hyphens too. */
function firstParagraph(warning: string): string {
  const [paragraph = ""] = warning.split("\n\n");
  return paragraph
    .replace(/(?<=\w-)\n/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
