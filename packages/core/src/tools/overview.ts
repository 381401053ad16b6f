import { count } from "../answer/format.js";
import { describeFailure, gather } from "../lab/fan-out.js";
import { notConfigured } from "../lab/plugin-tools.js";
import type { Finding, Health } from "../plugin/facets.js";
import { coreTool } from "./core-tool.js";

/** With this, the answer comes within five seconds even if a source hangs. */
const SOURCE_LIMIT = 4000;

export const overview = coreTool({
  name: "overview",
  description: "What is broken right now, and why, in one call. Start here.",
  keywords: "health status problems wrong down failing everything ok",
  input: {},
  isEverywhere: true,
  async run(_, { lab }) {
    if (lab.instances.length === 0 && lab.plugins[0]) throw notConfigured(lab.plugins[0]);
    const sources = lab.instances.filter(({ plugin, settings }) => plugin.facets?.health || settings.mistake);
    const { results, failures } = await gather(
      sources,
      SOURCE_LIMIT,
      (context, { plugin }) => plugin.facets?.health?.(context) as Promise<Health>,
    );
    const findings: Finding[] = results.flatMap(({ value }) => value.findings);
    const gaps = [...failures.map(describeFailure), ...results.flatMap(({ value }) => value.gaps ?? [])];
    return {
      summary: `${count(findings.length, "problem")}. ${results.flatMap(({ value }) => value.counts).join(", ")}`,
      sections: [
        { lines: findings.map(({ subject, problem }) => `- ${subject}: ${problem}`) },
        { title: "Not checked", lines: gaps },
      ],
    };
  },
});
