import { type Answer, callOf, count, toolsFor } from "@homelab/mcp-core";
import { folderArgument, fromEach, type Terraform } from "../client.js";
import { driftLines, driftOf, planLines } from "../model/describe.js";
import { tallyOf } from "../model/plan.js";

const { readTool } = toolsFor<Terraform>();

/** In seconds. */
export const PLAN_TIMEOUT = 600;
const LINES_PER_RESOURCE = 6;

export const plan = readTool({
  name: "terraform_plan",
  description: "What an apply would create, change or destroy.",
  keywords: "opentofu tofu pending unapplied changes dry run diff up to date",
  input: { folder: folderArgument },
  timeout: PLAN_TIMEOUT,
  run: ({ folder: name }, { client }) =>
    fromEach(client.choose(name), async (folder) => {
      const planned = await client.throwawayPlan(folder);
      const tally = tallyOf(planned);
      if (!tally) return { summary: `${folder.name}: nothing to change.` };
      const drifted = driftOf(planned).length;
      const note = drifted > 0 ? ` ${count(drifted, "resource")} changed outside Terraform.` : "";
      return {
        summary: `${folder.name}: ${tally}.${note}`,
        ...briefly((most) => planLines(planned, most)),
        next: [callOf("terraform_apply", { folder: folder.name })],
      };
    }),
});

export const drift = readTool({
  name: "terraform_drift",
  description: "What was changed outside Terraform since its last apply.",
  keywords: "opentofu tofu drifted by hand manually out of sync refresh",
  input: { folder: folderArgument },
  timeout: PLAN_TIMEOUT,
  run: ({ folder: name }, { client }) =>
    fromEach(client.choose(name), async (folder) => {
      const refreshed = await client.throwawayPlan(folder, { refreshOnly: true });
      const drifted = driftOf(refreshed).length;
      if (drifted === 0) return { summary: `${folder.name}: no drift; the resources match the state.` };
      return {
        summary: `${folder.name}: ${count(drifted, "resource")} changed outside Terraform (state → now).`,
        ...briefly((most) => driftLines(refreshed, most)),
        next: [callOf("terraform_plan", { folder: folder.name })],
      };
    }),
});

function briefly(linesOf: (most?: number) => string[]): Pick<Answer, "sections" | "more"> {
  const [brief, whole] = [linesOf(LINES_PER_RESOURCE), linesOf()];
  const isWhole = brief.join() === whole.join();
  return {
    sections: [{ lines: brief }],
    more: isWhole ? undefined : { what: "every attribute", sections: () => [{ lines: whole }] },
  };
}
