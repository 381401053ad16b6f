import { currentScope, explain, isLabError, LabError, type Section, withDeadline } from "@homelab/mcp-core";
import type { App } from "./app.js";

const USUAL_LIMIT = 8000;

export interface Failure {
  app: App;
  error: unknown;
}

export interface Asked<T> {
  answers: T[];
  failures: Failure[];
}

/** Asks the configured apps at once. Each has its own deadline, short of the call's, so the rest still answer. */
export async function askEach<A extends App, T>(
  apps: (A | undefined)[],
  ask: (app: A) => Promise<T>,
  most = USUAL_LIMIT,
): Promise<Asked<T>> {
  const limit = Math.min(most, 0.8 * (currentScope().deadline - Date.now()));
  const configured = apps.filter((app) => app !== undefined);
  const outcomes = await Promise.all(
    configured.map((app) =>
      withDeadline(app.label, limit, () => ask(app)).then(
        (answer): Asked<T> => ({ answers: [answer], failures: [] }),
        (error: unknown): Asked<T> => ({ answers: [], failures: [{ app, error }] }),
      ),
    ),
  );
  return {
    answers: outcomes.flatMap(({ answers }) => answers),
    failures: outcomes.flatMap(({ failures }) => failures),
  };
}

/** A list that grows with the library. If it is too slow while `sign` has answered, the app is busy and not down. */
export async function longList<T>(app: App, what: string, sign: Promise<unknown>, read: () => Promise<T>): Promise<T> {
  try {
    return await withDeadline(app.label, 0.9 * (currentScope().deadline - Date.now()), read);
  } catch (error) {
    if (!isLabError(error, "unreachable") || error.cause) throw error;
    await sign;
    throw new LabError("upstream", `${app.label} answers, but did not list its ${what} in time`);
  }
}

/** The failures of several rounds. If no app answered at all, an empty answer would be a lie, so it throws. */
export function requireAnswer(needs: string, ...rounds: Asked<unknown>[]): Failure[] {
  const failures = rounds.flatMap((round) => round.failures);
  if (rounds.some(({ answers }) => answers.length > 0)) return failures;
  if (failures.length === 0) throw notSet(needs);
  throw new LabError("upstream", failures.map(describeFailure).join(" "));
}

export function notSet(needs: string): LabError {
  return new LabError("settings", `This needs ${needs}, which the settings do not name`);
}

export function describeFailure({ app, error }: Failure): string {
  const text = explain(error).replace(/\.?$/, ".");
  return text.startsWith(app.label) ? text : `${app.label}: ${text}`;
}

export function notChecked(failures: Failure[]): Section {
  return { title: "Not checked", lines: failures.map(describeFailure) };
}
