import {
  callOf,
  clip,
  explain,
  LabError,
  type NothingToDo,
  type Plan,
  some,
  type Target,
  toolsFor,
} from "@homelab/mcp-core";
import * as z from "zod";
import type { Terraform } from "../client.js";
import type { Folder } from "../folder.js";
import { planLines } from "../model/describe.js";
import { managedBy } from "../model/managed.js";
import { isDestructive, type PlanData, type Step, stepsOf, tallyOf } from "../model/plan.js";
import { Secrets } from "../model/secrets.js";
import { PLAN_TIMEOUT } from "./plan.js";

const { changeTool } = toolsFor<Terraform>();

interface Saved {
  folder: Folder;
  file: string;
  digest: string;
  planned: PlanData;
}

export const apply = changeTool({
  name: "terraform_apply",
  description: "Plan a folder, and apply exactly that plan.",
  keywords: "opentofu tofu provision deploy converge fix drift",
  input: { folder: z.string().optional().describe("Needed if several are listed") },
  timeout: PLAN_TIMEOUT,
  applyTimeout: 4 * 3600,
  async plan({ folder: name }, { client, kept }): Promise<Plan<Saved> | NothingToDo> {
    const folder = client.chooseOne(name);
    // At confirmation nothing is planned anew: the file that was previewed is read again.
    const isConfirming = typeof kept === "string";
    const file = isConfirming ? kept : await client.planFiles.create();
    try {
      const stateVersion = await folder.stateVersion();
      if (!isConfirming) await folder.savePlan(file);
      const saved = { folder, file, digest: await client.planFiles.digest(file), planned: await folder.readPlan(file) };
      if (tallyOf(saved.planned)) return describe(saved, stateVersion);
      await client.planFiles.remove(file);
      return { nothingToDo: `${folder.name} matches its configuration.` };
    } catch (error) {
      if (!isConfirming) await client.planFiles.remove(file);
      throw error;
    }
  },
  async apply({ folder, file, digest, planned }, { client }) {
    try {
      if ((await client.planFiles.digest(file)) !== digest)
        throw new LabError("refused", "The saved plan is not the one that was approved");
      Secrets.inPlan(planned);
      const { result, events } = await folder.apply(file);
      const done = events.completed.map((step) => clip(step));
      if (result.exitCode === 0)
        return {
          summary: `Applied the plan of ${folder.name}.`,
          sections: [{ title: "Done", lines: done }],
          undo: undoOf(planned),
        };
      // Resources made before the failure may have secrets that the plan could not know.
      await folder.state().then(Secrets.inState, () => {});
      return {
        summary: explain(folder.failure("apply", result, events)),
        sections: [
          done.length > 0 ? { title: "Done before it failed", lines: done } : { lines: ["No step completed."] },
        ],
        next: [callOf("terraform_plan", { folder: folder.name })],
        failed: true,
        undo: false,
      };
    } finally {
      await client.planFiles.remove(file);
    }
  },
});

function describe(saved: Saved, stateVersion: unknown): Plan<Saved> {
  const { folder, file, digest, planned } = saved;
  const steps = stepsOf(planned.resource_changes);
  const lost = steps.filter(isDestructive).map(({ address }) => address);
  return {
    summary: `Apply ${folder.name}: ${tallyOf(planned)}${lost.length > 0 ? `; destroys ${some(lost, 3)}` : ""}`,
    risk: lost.length > 0 ? "irreversible" : "disruptive",
    targets: [{ name: folder.name }, ...steps.flatMap((step) => targetsOf(folder, step))],
    preview: [{ lines: planLines(planned) }],
    fingerprint: [folder.path, digest, stateVersion],
    subject: saved,
    keep: file,
    check: callOf("terraform_plan", { folder: folder.name }),
  };
}

/** The protected setting can name a resource's address, or the guest, container or object itself. */
function targetsOf(folder: Folder, step: Step): Target[] {
  const isTouched = isDestructive(step) || step.verb === "update";
  const managed = isTouched ? managedBy(step.type, step.change.before) : undefined;
  return [{ name: `${folder.name}/${step.address}` }, ...(managed ? [{ name: managed.name, ref: managed.ref }] : [])];
}

function undoOf(planned: PlanData): string | false {
  if (stepsOf(planned.resource_changes).some(isDestructive)) return false;
  return "put the earlier values in the configuration, then terraform_apply";
}
