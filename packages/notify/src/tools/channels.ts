import { ago, list, toolsFor } from "@homelab/mcp-core";
import type { Channel, Notifier } from "../client.js";

const { readTool } = toolsFor<Notifier>();

export const channels = readTool({
  name: "notify_channels",
  description: "Where notifications go, what is sent unasked, and how the last message went.",
  keywords: "slack discord ntfy webhook delivery configured",
  input: {},
  async run(_, { client }) {
    const { approvals, problemsEvery } = client.settings;
    const { summary, sections = [] } = list(
      "channels",
      client.channels,
      (channel) => ({ channel: channel.kind, "last message": lastMessageOf(channel) }),
      { isProblem: ({ last }) => last?.failure !== undefined },
    );
    const facts = {
      "tells of waiting approvals": approvals,
      "reports problems": problemsEvery ? `every ${problemsEvery} while serving HTTP` : false,
    };
    return { summary, sections: [...sections, { facts }] };
  },
});

function lastMessageOf({ last }: Channel): string {
  if (!last) return "none since the server started";
  return last.failure ? `failed ${ago(last.time)}: ${last.failure}` : `sent ${ago(last.time)}`;
}
