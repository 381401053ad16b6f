import { definePlugin, parseDuration } from "@homelab/mcp-core";
import { tellOfApproval } from "./approvals.js";
import { Notifier } from "./client.js";
import { health } from "./health.js";
import { reportProblems } from "./problems/report.js";
import { settings } from "./settings.js";
import { channels } from "./tools/channels.js";
import { send } from "./tools/send.js";

export const notify = definePlugin<typeof settings, Notifier>({
  id: "notify",
  title: "Notifications",
  settings,
  connect: (values, lent) => new Notifier(values, lent),
  tools: [channels, send],
  facets: { health },
  listeners: {
    waiting: tellOfApproval,
    problems: {
      every: ({ problemsEvery }) => (problemsEvery ? parseDuration(problemsEvery) : undefined),
      take: reportProblems,
    },
  },
  check: () => import("./check.js"),
  demo: async ({ serve }) => {
    const { chatServices, settingsFor } = await import("./demo/index.js");
    return { settings: settingsFor(await serve(chatServices().app)) };
  },
});
