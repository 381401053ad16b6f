import { setTimeout as sleep } from "node:timers/promises";
import { clip } from "../answer/format.js";
import { approveCommand } from "../changes/approve-command.js";
import { PLAN_LIFETIME, type StoredPlan } from "../changes/store.js";
import { explain } from "../errors.js";
import type { WaitingApproval } from "../plugin/listeners.js";
import { withDeadline, within } from "../scope.js";
import { Redactor } from "../secrets/redactor.js";
import type { Instance } from "./instance.js";
import type { Lab } from "./lab.js";
import { reportProblems } from "./problem-report.js";

/** Connects the plugins' listeners to the server. It makes no request. */
export function listen(lab: Lab): void {
  const listening = lab.instances.filter(({ plugin, settings }) => plugin.listeners && settings.values);
  const told = listening.filter(({ plugin }) => plugin.listeners?.waiting);
  if (told.length > 0) {
    lab.events.on("waiting", (plan) => {
      // A command that ends with this call must wait until the message is out.
      const telling = announce(lab, told, plan).finally(() => lab.running.delete(telling));
      lab.running.add(telling);
    });
  }
  for (const instance of listening) {
    const interval = instance.plugin.listeners?.problems?.every(instance.settings.values ?? {});
    if (interval) void watchProblems(lab, instance, interval);
  }
}

async function announce(lab: Lab, instances: Instance[], plan: StoredPlan): Promise<void> {
  const approval: WaitingApproval = {
    plan: plan.id,
    summary: plan.summary,
    risk: plan.risk,
    caller: plan.caller,
    expiresAt: plan.createdAt + PLAN_LIFETIME,
    url: lab.page.url && `${lab.page.url}/approvals`,
    command: approveCommand(lab, plan),
  };
  await apart(lab, "Cannot tell of a waiting approval", async () => {
    if (!lab.plans.write(plan.id, "announced", {})) return;
    const results = await Promise.allSettled(
      instances.map((instance) =>
        withDeadline(instance.label, lab.settings.timeout * 1000, async () =>
          instance.plugin.listeners?.waiting?.(approval, await instance.context()),
        ),
      ),
    );
    const failures = results.filter((result) => result.status === "rejected");
    if (failures.length === results.length) lab.plans.remove(plan.id, "announced");
    if (failures[0]) throw failures[0].reason;
  });
}

async function watchProblems(lab: Lab, instance: Instance, interval: number): Promise<void> {
  while (await sleep(interval, true, { signal: lab.closing, ref: false }).catch(() => false)) {
    if (!lab.page.url) continue;
    await apart(lab, "Cannot report problems", async () => {
      const report = await reportProblems(lab);
      await withDeadline(instance.label, lab.settings.timeout * 1000, async () =>
        instance.plugin.listeners?.problems?.take(report, await instance.context()),
      );
    });
  }
}

/** Runs work that belongs to no call, and logs its failure. */
function apart(lab: Lab, trouble: string, work: () => Promise<void>): Promise<void> {
  const scope = { signal: lab.closing, deadline: Infinity, redactor: new Redactor(lab.redactor), exactNames: false };
  return within({ ...scope, progress: () => {} }, () =>
    work().catch((error: unknown) => {
      if (!lab.closing.aborted) lab.log("warn", `${trouble}: ${clip(explain(error), 500)}`);
    }),
  );
}
