export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];
export type Log = (level: Exclude<LogLevel, "silent">, message: string) => void;

/** Writes to stderr, because stdout belongs to the protocol. */
export function createLog(threshold: LogLevel, redact: (text: string) => string): Log {
  return (level, message) => {
    if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(threshold)) return;
    process.stderr.write(`${new Date().toISOString()} ${level} ${redact(message)}\n`);
  };
}
