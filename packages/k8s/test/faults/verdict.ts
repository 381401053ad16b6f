import type { Finding } from "@homelab/mcp-core";
import { FAULTS } from "./catalogue.js";

/** Where the findings differ from the catalogue: faults missed, misnamed or said twice, and false alarms. */
export function mistakesIn(findings: Finding[]): string[] {
  const ours = findings.filter(({ subject }) => subject.startsWith("faults"));
  const wrong = FAULTS.flatMap(({ subject, says }) => {
    const said = ours.filter((finding) => finding.subject === subject).map(({ problem }) => problem);
    return said.length === 1 && says.test(said[0]!)
      ? []
      : `${subject} should say ${says}, and says ${JSON.stringify(said)}`;
  });
  const alarms = ours.filter(({ subject }) => !FAULTS.some((fault) => fault.subject === subject));
  return [...wrong, ...alarms.map(({ subject, problem }) => `false alarm: ${subject}: ${problem}`)];
}
