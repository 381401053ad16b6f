import { callOf, count, type Plugin } from "@homelab/mcp-core";
import { runbooks } from "./index.js";
import type { Library } from "./library.js";

/** Alone, the overview is about the files. An aggregator's is about the lab, which these say nothing of. */
export const standalone: Plugin = {
  ...runbooks,
  facets: {
    async health({ client }) {
      const files = await (client as Library).files();
      const findings = files.flatMap(({ name, mistakes: [problem] }) =>
        problem
          ? { subject: name, problem, severity: "warning" as const, about: {}, next: callOf("runbooks_validate") }
          : [],
      );
      return { counts: [`${count(files.length, "runbook")} read; this server runs none`], findings };
    },
  },
};
