import type { Instance } from "../lab/instance.js";
import type { Certificate } from "./certificate.js";

export interface Verdict {
  level: "ok" | "warn" | "FAIL";
  topic: "settings" | "address" | "TLS" | "credentials" | "version" | "privileges" | "answer" | "state";
  text: string;
}

/** What was found out about one instance. Its texts are redacted. */
export interface Report {
  instance: Instance;
  verdicts: Verdict[];
  /** The certificate of each https address, in the order of the settings, if one of them could be pinned. */
  pinnable: (Certificate & { url: string })[];
}

export function hasFailed({ verdicts }: Pick<Report, "verdicts">): boolean {
  return verdicts.some(({ level }) => level === "FAIL");
}

export function lacksRights({ verdicts }: Report): boolean {
  return verdicts.some(({ level, topic }) => level === "FAIL" && ["credentials", "privileges"].includes(topic));
}

export function linesOf(verdicts: Verdict[]): string[] {
  return verdicts.map(({ level, topic, text }) => `${level.padEnd(5)} ${topic.padEnd(12)} ${text}`);
}
