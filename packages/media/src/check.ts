import { type CheckContext, type Checkup, explain } from "@homelab/mcp-core";
import type { Stack } from "./client.js";
import { examine } from "./pipeline/examine.js";

/** To the overview a silent app is a finding. Here it is a failure, since its address may be wrong. */
export async function run({ client }: CheckContext<Stack>): Promise<Checkup> {
  const { reports, findings, unknown } = await examine(client);
  const silent = findings.filter(({ symptom }) => symptom?.endsWith("does not answer"));
  return {
    version: reports.flatMap(({ app, version }) => (version ? `${app.label} ${version}` : [])).join(", "),
    failures: [
      ...silent.map(
        ({ subject, problem }) => `${subject} ${problem}. Check that it is running and that its address is right.`,
      ),
      ...unknown.map(({ error }) => explain(error)),
    ],
  };
}
