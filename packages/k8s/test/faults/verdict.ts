import type { Finding } from "@homelab/mcp-core";
import { FAULTS } from "./catalogue.js";

/** Where the findings differ from the catalogue: faults missed, misnamed or said twice, and false alarms. */
export function mistakesIn(findings: Finding[]): string[] {
  // The dead webhook behind one fault has a finding of its own only once it is two minutes old.
  const ours = findings.filter(({ subject }) => subject.startsWith("faults") && subject !== "faults-policy (webhook)");
  const wrong = FAULTS.flatMap(({ subject, says }) => {
    const said = ours.filter((finding) => finding.subject === subject).map(({ problem }) => problem);
    return said.length === 1 && says.test(said[0]!)
      ? []
      : `${subject} should say ${says}, and says ${JSON.stringify(said)}`;
  });
  const alarms = ours.filter(({ subject }) => !FAULTS.some((fault) => fault.subject === subject));
  return [...wrong, ...alarms.map(({ subject, problem }) => `false alarm: ${subject}: ${problem}`)];
}
