import { clip, progress, quote } from "@homelab/mcp-core";
import * as z from "zod";

const eventSchema = z.object({
  type: z.string(),
  hook: z.object({ resource: z.object({ addr: z.string() }), action: z.string().optional() }).optional(),
  diagnostic: z
    .object({
      severity: z.string(),
      summary: z.string(),
      detail: z.string().default(""),
      address: z.string().optional(),
      range: z.object({ filename: z.string(), start: z.object({ line: z.number() }) }).optional(),
    })
    .optional(),
});

type Event = z.output<typeof eventSchema>;
type Diagnostic = NonNullable<Event["diagnostic"]>;

const ERRORS_SHOWN = 5;
/** Only these are parsed: a provisioner can print megabytes. */
const WANTED = /"type":"(?:diagnostic|apply_start|apply_complete)"/;

/** What `plan -json` or `apply -json` reports, gathered as it arrives. */
export class Events {
  /** "create terraform_data.web", in order. */
  readonly completed: string[] = [];
  private readonly errors: Diagnostic[] = [];

  add(lines: string[]): void {
    for (const line of lines) {
      const { type, hook, diagnostic } = eventIn(line);
      if (diagnostic?.severity === "error") this.errors.push(diagnostic);
      if (!hook || hook.action === "read") continue;
      const step = `${hook.action} ${hook.resource.addr}`;
      if (type === "apply_complete") this.completed.push(step);
      else progress(step);
    }
  }

  /** Call it only once the run's secrets are masked. */
  errorLines(): string[] {
    const rest = this.errors.length - ERRORS_SHOWN;
    return [...this.errors.slice(0, ERRORS_SHOWN).map(describe), ...(rest > 0 ? [`and ${rest} more`] : [])];
  }
}

/** A line that cannot be read must not end an apply half way. */
function eventIn(line: string): Partial<Event> {
  try {
    return WANTED.test(line) ? eventSchema.parse(JSON.parse(line)) : {};
  } catch {
    return {};
  }
}

function describe({ summary, detail, address, range }: Diagnostic): string {
  const place = [address, range && `${range.filename}:${range.start.line}`].filter(Boolean).join(" at ");
  // A provisioner's detail is its command and then all its output, which ends with the reason.
  const lines = detail.trim().split("\n");
  const words = summary.includes("provisioner") ? (lines.at(-1)?.replace(/^.*Output: /, "") ?? "") : detail;
  return `${place && `${clip(place)}: `}${quote(words ? `${summary}: ${words}` : summary, 400)}`;
}
