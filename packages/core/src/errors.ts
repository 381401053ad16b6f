export type ErrorKind =
  | "input" // the caller's arguments are wrong
  | "not-found"
  | "ambiguous"
  | "settings" // the operator's settings are wrong
  | "denied" // the upstream refused our credentials or rights
  | "refused" // our own policy or gate said no
  | "unreachable" // no complete answer came, so a change may or may not have been made
  | "upstream";

export interface ErrorDetails {
  /** What to do next, as a sentence. */
  fix?: string;
  /** The upstream's HTTP status. */
  status?: number;
  /** The upstream's own words. */
  reason?: string;
  cause?: unknown;
}

/** The one error class. Its message and fix are what the model reads. */
export class LabError extends Error {
  override readonly name = "LabError";
  readonly kind: ErrorKind;
  readonly fix?: string;
  readonly status?: number;
  readonly reason?: string;

  constructor(kind: ErrorKind, message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.kind = kind;
    this.fix = details.fix;
    this.status = details.status;
    this.reason = details.reason;
  }
}

/** Checks by name, because a user's plugin may bring its own copy of this package. */
export function isLabError(error: unknown, ...kinds: ErrorKind[]): error is LabError {
  if (!(error instanceof Error) || error.name !== "LabError") return false;
  return kinds.length === 0 || kinds.includes((error as LabError).kind);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What failed and what to do about it. */
export function explain(error: unknown): string {
  const message = messageOf(error).trim();
  if (!isLabError(error) || !error.fix) return message;
  return `${message}${/[.?!]$/.test(message) ? "" : "."} ${error.fix}`;
}
